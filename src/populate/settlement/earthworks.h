// Cut and fill for castles, buildings, terraces and roads, on a lattice of any spacing.
#pragma once

#include "populate/settlement/settlement.h"

namespace comarca {

/// The value of `to_road` where no road is near.
constexpr glm::vec2 no_road{48, 0};

/// The width and surface of the road or lane nearest to a sample. shaders/terrain/road.glsl reads
/// these bytes.
struct Way {
  static constexpr float steps_per_metre = 32;
  std::uint8_t half_width = 0;  ///< in those steps; 0 under a bridge
  std::uint8_t paving = 0;      ///< 0 for earth, 128 for gravel and 255 for cobbles, or between
  std::uint8_t yard = 0;        ///< above 127 where that paving runs up to the houses
  std::uint8_t is_lane = 0;

  bool operator==(const Way&) const = default;
};

/// Metres from a sample to the edge of the nearest road or lane; negative on it.
inline float gap_to_way(glm::vec2 to_road, Way way) {
  return glm::length(to_road) - float(way.half_width) / Way::steps_per_metre;
}

/// How much of a sample is paved, from 0 to 255, as in `mask_road.png`.
inline std::uint8_t road_mask(glm::vec2 to_road, Way way) {
  return to_byte(way.half_width > 0 ? 0.5F - gap_to_way(to_road, way) : 0);
}

/// Rasters that locate and describe the nearest road or lane at each sample.
struct Ways {
  Grid<glm::vec2> to_road;  ///< metres from each sample to the nearest centreline
  Grid<Way> kinds;
};

/// 0 where buildings stand, whose ground has no gullies or hummocks, and 1 away from them. `cell`
/// is the solver's spacing in metres.
Grid<float> wildness(const Settlement& settlement, double cell, const Lattice& lattice);

/// Shapes the ground under castles, terraces fields, and cuts slopes back from the walls of houses.
void shape_building_sites(const Settlement& settlement, Period period, const Lattice& lattice,
                          Grid<float>& height);

/// Cuts and fills `height` to carry the roads and lanes, and returns their rasters. The ground in
/// and beside rivers, whose water depth is `river_depth`, is left alone.
Ways lay_ways(const Settlement& settlement, const Lattice& lattice, const Grid<float>& river_depth,
              Grid<float>& height);

/// Sets the paving and the yards of the rasters that `lay_ways` returned.
void pave_ways(const Settlement& settlement, const Climate& climate, const Lattice& lattice,
               Grid<Way>& kinds);

}  // namespace comarca
