#include "models/materials.h"

#include <bit>

#include "io/pictures/pictures.h"
#include "models/imported/imported.h"
#include "models/imported/impostors.h"

namespace comarca {

namespace {

/// Gives a user's colours a height in their alpha, which averages a half. That is the file's own
/// alpha if it varies, and else an estimate: lighter parts mostly stand higher.
void add_heights(Picture& colours) {
  const bool has_heights =
      std::ranges::any_of(colours, [&](Rgba pixel) { return pixel.a != colours[0].a; });
  const auto height_of = [&](Rgba pixel) { return has_heights ? int(pixel.a) : pixel.g / 2; };
  std::int64_t sum = 0;
  for (const Rgba pixel : colours) sum += height_of(pixel);
  const auto shift = int(128 - sum / colours.size());
  for (Rgba& pixel : colours) pixel.a = std::uint8_t(std::clamp(height_of(pixel) + shift, 0, 255));
}

Picture load_normals(const LayerLook& look) {
  Picture normals = read_picture(look.normal_file.path, PictureUse::data);
  for (Rgba& pixel : normals) {
    if (look.normal_green == NormalGreen::down) pixel.g = std::uint8_t(255 - pixel.g);
    pixel.a = 255;
  }
  return normals;
}

/// Calls `apply(pixel, texel)` for each pixel of `picture`, with the map in `file` stretched
/// over it.
template <class Apply>
void apply_map(const SourceFile& file, Picture& picture, Apply apply) {
  if (file.empty()) return;
  const Picture map = resized_texture(read_picture(file.path, PictureUse::data),
                                      {picture.cols(), picture.rows()}, PictureUse::data);
  for (int i = 0; i < picture.size(); ++i) apply(picture[i], map[i]);
}

}  // namespace

std::vector<GroundTexture> load_textures(const std::vector<Layer>& layers) {
  std::vector<Texture> kinds(layers.size());
  std::ranges::transform(layers, kinds.begin(), [](const Layer& one) { return one.look.texture; });
  std::vector<GroundTexture> textures = builtin_textures(kinds);
  parallel_for(int(layers.size()), [&](int i) {
    const LayerLook& look = layers[i].look;
    GroundTexture& texture = textures[i];
    if (!look.colour_file.empty()) {
      texture.colour = read_picture(look.colour_file.path);
      std::ranges::fill(texture.normal, to_normal_pixel({0, 0, 1}));
    }
    apply_map(look.height_file, texture.colour,
              [](Rgba& pixel, Rgba height) { pixel.a = height.r; });
    if (!look.colour_file.empty() || !look.height_file.empty()) add_heights(texture.colour);
    // A packed map has occlusion in red and roughness in green, as in glTF.
    apply_map(look.occlusion_file, texture.colour, [](Rgba& pixel, Rgba light) {
      pixel = to_pixel(to_linear(pixel) * from_byte(light.r), from_byte(pixel.a));
    });
    if (!look.normal_file.empty()) texture.normal = load_normals(look);
    apply_map(look.roughness_file, texture.normal,
              [](Rgba& pixel, Rgba roughness) { pixel.a = roughness.g; });
  });
  return textures;
}

double tile_depth(const LayerLook& look, const GroundTexture& texture) {
  const Picture& picture = look.colour_file.empty() ? texture.normal : texture.colour;
  return look.tile_size * picture.rows() / picture.cols();
}

void unify_sizes(std::vector<GroundTexture>& textures, Picture GroundTexture::*picture,
                 int longest_side, std::int64_t most_texels) {
  glm::ivec2 size(1);
  for (const GroundTexture& texture : textures)
    size = glm::max(size, {(texture.*picture).cols(), (texture.*picture).rows()});
  size = glm::min(size, longest_side);
  while (std::ssize(textures) * size.x * size.y > most_texels) size = (size + 1) / 2;
  const PictureUse use = picture == &GroundTexture::colour ? PictureUse::colour : PictureUse::data;
  for (GroundTexture& texture : textures)
    texture.*picture = resized_texture(texture.*picture, size, use);
}

glm::vec3 mean_of_texture(const Picture& texture) {
  glm::dvec3 sum(0);
  for (const Rgba pixel : texture) sum += to_linear(pixel);
  return sum / double(texture.size());
}

glm::vec3 mean_colour(const LayerLook& look) {
  return to_linear(look.tint) * (look.colour_file.empty()
                                     ? builtin_colour(look.texture)
                                     : mean_of_texture(read_picture(look.colour_file.path)));
}

std::vector<SpriteView> load_sprites(const SpeciesLook& look, int count, int longest_side) {
  std::vector<SpriteView> views(count);
  if (look.file.empty() || !look.model.empty()) {
    const Model model = look.model.empty() ? Model() : import_model(look.model.path, Pivot::trunk);
    parallel_for(count, [&](int i) {
      const int view = i * (sprite_views - 1) / std::max(count - 1, 1);
      views[i] = look.model.empty()
                     ? bake_tree(look.sprite, view)
                     : bake_impostor(model, view, std::min(2 * sprite_size, longest_side));
    });
    return views;
  }
  const Picture picture = read_plant_picture(look.file.path);
  const float span =
      std::max(float(picture.rows()) * sprite_span, float(picture.cols()));  // pixels
  const int side = std::clamp(int(std::bit_ceil(unsigned(span))), sprite_size, longest_side);
  const glm::ivec2 size =
      glm::max(glm::vec2(picture.cols(), picture.rows()) * (float(side) / span), 1.0F);
  std::ranges::fill(views, frame_picture(resized(picture, size.x, size.y), side));
  return views;
}

Picture tinted(const Picture& picture, glm::vec3 tint) {
  return map_grids(
      [&](Rgba pixel) { return to_pixel(to_linear(pixel) * tint, from_byte(pixel.a)); }, picture);
}

}  // namespace comarca
