#include "models/materials.h"

#include "io/raster/pictures.h"

namespace comarca {

std::vector<GroundTexture> load_textures(const std::vector<Layer>& layers) {
  const auto load = [](const SourceFile& file, bool flips_green = false) {
    Picture picture = read_picture(file.path);
    for (Rgba& pixel : picture) pixel.g = std::uint8_t(flips_green ? 255 - pixel.g : pixel.g);
    return resized(picture, texture_size, texture_size);
  };
  std::vector<Texture> kinds(layers.size());
  std::ranges::transform(layers, kinds.begin(), [](const Layer& one) { return one.look.texture; });
  std::vector<GroundTexture> textures = builtin_textures(kinds);
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const LayerLook& look = layers[i].look;
    GroundTexture& texture = textures[i];
    if (!look.colour_file.empty()) {
      texture.colour = load(look.colour_file);
      // A photograph has no height channel, so estimate one: lighter parts mostly stand higher.
      const int mean_green = resized(texture.colour, 1, 1)[0].g;
      for (Rgba& pixel : texture.colour) pixel.a = std::uint8_t(128 + (pixel.g - mean_green) / 2);
      std::ranges::fill(texture.normal, to_normal_pixel({0, 0, 1}));
    }
    if (look.normal_file.empty()) continue;
    texture.normal = load(look.normal_file, look.normal_green == NormalGreen::down);
  }
  return textures;
}

glm::vec3 mean_colour(const LayerLook& look) {
  return to_linear(look.tint) *
         (look.colour_file.empty()
              ? builtin_colour(look.texture)
              : to_linear(resized(read_picture(look.colour_file.path), 1, 1)[0]));
}

SpriteView load_sprite(const SpeciesLook& look, int view) {
  if (look.file.empty()) return bake_tree(look.sprite, view);
  const Picture picture = read_picture(look.file.path);
  const float zoom = std::min(sprite_size / sprite_span / float(picture.rows()),
                              float(sprite_size) / float(picture.cols()));
  return frame_picture(resized(picture, std::max(int(zoom * float(picture.cols())), 1),
                               std::max(int(zoom * float(picture.rows())), 1)));
}

Picture tinted(const Picture& picture, Colour tint) {
  return map_grids(
      [&](Rgba pixel) { return to_pixel(to_linear(pixel) * to_linear(tint), from_byte(pixel.a)); },
      picture);
}

}  // namespace comarca
