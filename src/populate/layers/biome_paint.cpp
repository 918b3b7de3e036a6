#include "populate/layers/biome_paint.h"

namespace comarca {
namespace {

Texture texture_of(Biome biome) {
  if (biome == Biome::desert) return Texture::sand;
  if (biome == Biome::ice) return Texture::snow;
  return biome == Biome::tundra || biome == Biome::savanna ? Texture::heath : Texture::grass;
}

}  // namespace

void paint_imposed_biomes(const Climate& climate, const std::vector<Layer>& layers,
                          const Lattice& lattice, Grid<Weights>& weights) {
  for (const auto& patch : climate.imposed) {
    const Texture texture = texture_of(patch->biome);
    const auto chosen =
        std::ranges::find(layers, texture, [](const Layer& layer) { return layer.look.texture; });
    const auto is_ruled = [&](const Layer& layer) {
      return std::ranges::count(layer.rule.biomes, patch->biome) > 0;
    };
    if (chosen == layers.end() || std::ranges::any_of(layers, is_ruled)) continue;
    lattice.for_each_in(patch->share.lattice.box(), [&](int col, int row) {
      const float share = smoothstep(0.45F, 1.0F, patch->share.at(lattice.at(col, row)));
      Weights& here = weights(col, row);
      for (std::size_t i = 0; i < layers.size(); ++i) {
        const Texture own = layers[i].look.texture;
        // Green biomes keep the variety of their soil, and only lose their sand and snow.
        const bool is_green = own != Texture::sand && own != Texture::snow;
        if (is_rock(own) || own == Texture::gravel || (texture == Texture::grass && is_green))
          continue;
        const int moved = round_to_int(float(here[i]) * share);
        here[i] = std::uint8_t(here[i] - moved);
        here[chosen - layers.begin()] = std::uint8_t(here[chosen - layers.begin()] + moved);
      }
    });
  }
}

}  // namespace comarca
