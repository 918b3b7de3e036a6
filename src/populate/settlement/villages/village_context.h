// Terrain and collision queries for laying out villages.
#pragma once

#include "core/geometry/shape_index.h"
#include "populate/settlement/settlement.h"

namespace comarca {

/// The terrain, with spatial indexes of its rivers and of everything built so far. A "way" is any
/// road, lane, street or track.
struct VillageContext {
  /// Nothing is built outside `limits`.
  VillageContext(const DrainedTerrain& land, const Settlement& settlement, const Box& limits);

  double height(glm::dvec2 place) const { return terrain.height.at(place); }
  /// The slope (rise over run) toward east and south, measured over about a house's length.
  glm::dvec2 gradient(glm::dvec2 place) const;
  /// The height of the ground above the local sea or lake level, in metres.
  double freeboard(glm::dvec2 place) const { return height(place) - terrain.still_water_at(place); }
  /// Whether a place is in bounds, well above still water, and `margin` metres from any river.
  bool is_dry(glm::dvec2 place, double margin) const;
  /// Whether the ground there is neither sand nor lava.
  bool is_firm(glm::dvec2 place) const;
  /// Whether a convex plot is dry, firm, clear of ways and rivers, and at least `gap` metres from
  /// everything in `built`.
  bool is_free(const Path& plot, double gap) const;
  /// The height for a new way at a place: the ground's, blended toward that of any way nearby.
  double way_height(glm::dvec2 place) const;
  /// The nearest shore of open sea or lake within `reach` metres, if any.
  std::optional<glm::dvec2> shore_near(glm::dvec2 place, double reach) const;

  /// Appends a lane to `lanes`, and indexes it in `ways`.
  void add(Lane lane);

  const DrainedTerrain& terrain;
  Box bounds;
  ShapeIndex rivers;
  ShapeIndex ways;   ///< roads and lanes
  ShapeIndex built;  ///< castles, buildings and greens
  std::vector<Lane> lanes;
  std::vector<std::size_t>
      dead_ends;  ///< indices into `lanes` of the streets that end in no other way
};

/// Houses and lanes keep this many castle radii from a castle's centre.
constexpr double castle_glacis_radii = 1.7;

/// Builds a spatial index of a settlement's roads and lanes.
ShapeIndex index_ways(const Settlement& settlement);

}  // namespace comarca
