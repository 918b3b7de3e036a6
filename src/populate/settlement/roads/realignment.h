// Roads and lanes are planned on a coarse grid, which misses narrow ridges, gorges, gullies and
// dunes. Where that leaves one in a deep cutting or on a high embankment, it is routed and graded
// again on the ground that is exported.
#pragma once

#include "core/geometry/tiled_field.h"
#include "populate/settlement/roads/grading.h"

namespace comarca {

/// The constraints on a road or lane that is realigned.
struct RealignmentRules {
  const RouteMap& map;  ///< the map that it was planned on, for its bounds and maximum grade
  const CrossingRules* straight;  ///< as for `grade_road`
  const ShapeIndex& ways;         ///< other roads, which it may meet only at their level
  const ShapeIndex& obstacles;    ///< castles and buildings, which it must avoid
  Path waypoints{};               ///< it stays as near to each of these as it was
};

/// Reroutes the parts of roads that need deep cut or fill. It caches the ground that it samples.
class Realigner {
 public:
  /// `ground` gives the exported heights before anything is built. `planned_spacing` is the metres
  /// between the cells that ways are planned on.
  Realigner(const DrainedTerrain& terrain, const Sampler& ground, double planned_spacing);

  /// Reroutes the deep sections of `way`, if any is deep enough to be a fault. The ends never move.
  void realign(Stretch& way, const RealignmentRules& rules);

 private:
  /// A range of a road's points, by index, both ends included.
  struct Section {
    int first;
    int last;
  };

  std::vector<double> depths_of(std::span<const glm::dvec3> points);
  double severity_of(std::span<const glm::dvec3> points);
  std::vector<Section> deep_sections(const Stretch& way, double lead_in);
  RouteMap corridor_map(std::span<const glm::dvec3> points, double reach,
                        const RealignmentRules& rules) const;
  std::optional<Stretch> reroute(const Stretch& way, Section section, double reach,
                                 const RealignmentRules& rules) const;

  const DrainedTerrain& terrain_;
  const Sampler& sampler_;
  double spacing_;  ///< metres between the cells of a new route
  TiledField ground_;
};

}  // namespace comarca
