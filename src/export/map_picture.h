// Top-down pictures of a world, painted on the CPU: the overview map, heights and tile maps.
#pragma once

#include "analysis/tile_map.h"
#include "core/geometry/picture.h"
#include "world/generator.h"

namespace comarca {

/// Computes the unlit colour (albedo) of a ground sample from its layer weights, crop and road.
class Palette {
 public:
  /// `spacing` is the distance between samples, in metres.
  Palette(const Recipe& recipe, double spacing);
  Rgba operator()(const Weights& weights, glm::vec2 to_road, Way way, CropSample crop) const;

 private:
  std::array<glm::vec3, max_layers> colours_{};
  float road_edge_;  ///< metres over which a road fades out
};

/// Paints a hillshaded map with water, forests, fields, roads, castles and villages. A preview's
/// rivers, lakes and settlements differ from the final ones, so `with_features` can turn them off.
Picture paint_map(const World& world, bool with_features = true);

/// Paints heights in grey, from black at 0 to white at `relief` metres.
Picture paint_heights(const SampledGround& ground, double relief, int longest_side);

/// The side of a tile's sprite.
constexpr int tile_pixels = 16;

/// Paints one sprite for each kind of tile, in a row.
Picture paint_tileset();
/// Paints a tile map with those sprites, at a quarter of their size if the map is large.
Picture paint_tiles(const Grid<Tile>& tiles);

}  // namespace comarca
