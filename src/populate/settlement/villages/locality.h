#pragma once

#include "core/geometry/shape_index.h"
#include "populate/settlement/settlement.h"

namespace comarca {

/// The land as village builders see it, with all that has been built so far.
struct Locality {
  /// Nothing is built outside `limits`.
  Locality(const DrainedTerrain& land, const Settlement& settlement, const Box& limits);

  double height(glm::dvec2 place) const { return terrain.height.at(place); }
  /// Rise over run toward east and south, over a house's length.
  glm::dvec2 gradient(glm::dvec2 place) const;
  /// Metres of the ground above the sea or a lake there.
  double freeboard(glm::dvec2 place) const { return height(place) - terrain.still_water_at(place); }
  /// Whether a place is in bounds, well above still water, and `margin` metres from any river.
  bool is_dry(glm::dvec2 place, double margin) const;
  /// Whether the ground there is neither sand nor lava.
  bool is_firm(glm::dvec2 place) const;
  /// Whether a convex plot is dry and firm, and at least `gap` from all that is built and from the
  /// ways.
  bool is_free(const Path& plot, double gap) const;
  /// The height for a new way at a place: the ground's, eased toward that of a way near by.
  double way_height(glm::dvec2 place) const;
  /// The nearest still water within `reach`.
  std::optional<glm::dvec2> shore_near(glm::dvec2 place, double reach) const;

  void add(Lane lane);

  const DrainedTerrain& terrain;
  Box bounds;
  ShapeIndex rivers;
  ShapeIndex ways;   ///< roads and lanes
  ShapeIndex built;  ///< castles, buildings and greens
  std::vector<Lane> lanes;
  std::vector<std::size_t> dead_ends;  ///< the streets among them that lead to no other way
};

/// Radii round a castle that houses and lanes keep out of.
constexpr double castle_glacis_radii = 1.7;

/// The roads and lanes of a settlement.
ShapeIndex index_ways(const Settlement& settlement);

}  // namespace comarca
