// The world from straight above, painted on the CPU.
#pragma once

#include "core/picture.h"
#include "world/generator.h"
#include "world/tile_map.h"

namespace comarca {

/// The ground's own colour at a sample, with the roads and crops, unlit.
class Palette {
 public:
  Palette(const Recipe& recipe, double spacing);
  Rgba operator()(const Weights& weights, glm::vec2 to_road, Way way, CropSample crop) const;

 private:
  std::array<glm::vec3, max_layers> colours_{};
  float road_edge_;  ///< metres over which a road fades out
};

/// A shaded map with water, forests, fields, roads, castles and villages. A draft's rivers, lakes
/// and places are not where the true ones will be, so they can be left out.
Picture paint_map(const World& world, bool with_features = true);

/// Heights from black to white.
Picture paint_heights(const Ground& ground, double relief, int longest_side);

constexpr int tile_pixels = 16;

/// A small drawing of each kind of tile, side by side.
Picture paint_tileset();
Picture paint_tiles(const Grid<Tile>& tiles);

}  // namespace comarca
