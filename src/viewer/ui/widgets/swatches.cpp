#include "viewer/ui/widgets/swatches.h"

#include "io/pictures/pictures.h"
#include "models/materials.h"
#include "viewer/ui/widgets/widgets.h"

namespace comarca {

void Swatches::update() {
  constexpr std::size_t most_kept = 200;
  constexpr int swatch_pixels = 96;
  const bool was_busy = worker_.busy();
  for (const auto& [key, picture] : painted_.collect())
    textures_[key].fill(picture, gl::Sampling::mipmapped);
  if (was_busy || wanted_.empty()) return;
  if (textures_.size() > most_kept) textures_.clear();
  worker_.submit([this, wanted = std::exchange(wanted_, {})](Job& job) {
    for (const auto& [key, paint] : wanted) {
      job.check();
      painted_.post({key, resized(paint(), swatch_pixels, swatch_pixels)});
    }
  });
}

void Swatches::draw(Hash key, const Paint& paint, Colour tint, glm::vec2 corner, float side) {
  const auto [entry, is_new] = textures_.try_emplace(key);
  if (is_new) wanted_.emplace_back(key, paint);
  if (entry->second.size().x == 0) return;
  ImGui::GetWindowDrawList()->AddImageRounded(texture_id(entry->second), im(corner),
                                              im(corner + side), {0, 0}, {1, 1},
                                              IM_COL32(tint.r, tint.g, tint.b, 255), em(0.2F));
}

void Swatches::draw(const LayerLook& look, glm::vec2 corner, float side) {
  if (!look.colour_file.empty() && look.colour_file.digest == 0) return;
  const auto paint = [look] {
    Picture picture = look.colour_file.empty() ? builtin_textures({look.texture})[0].colour
                                               : read_picture(look.colour_file.path);
    for (Rgba& pixel : picture) pixel.a = 255;
    return picture;
  };
  draw(key_of("layer", look.texture, look.colour_file.digest), paint, look.tint, corner, side);
}

void Swatches::draw(const SpeciesLook& look, glm::vec2 corner, float side) {
  constexpr ImU32 sky = IM_COL32(176, 196, 212, 255);
  if ((!look.file.empty() && look.file.digest == 0) ||
      (!look.model.empty() && look.model.digest == 0))
    return;
  ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + side), sky, em(0.2F));
  draw(
      key_of("species", look.sprite, look.file.digest, look.model.digest),
      [look] { return load_sprites(look, 1)[0].colour; }, look.tint, corner, side);
}

}  // namespace comarca
