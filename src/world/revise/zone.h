// The ground that a revision may change: all within its reach of its footprint.
#pragma once

#include "core/geometry/polygon.h"
#include "core/geometry/stroke.h"

namespace comarca {

/// A filled outline, or a line or point with a radius in metres.
struct FootprintShape {
  Path points;
  double radius = 0;
  bool is_outline = false;
};

using Footprint = std::vector<FootprintShape>;

/// A stroke's outline, or its line at its width.
Footprint footprint_of(const Stroke& stroke);

struct Zone {
  /// Metres from the footprint, negative inside it. It is empty if the zone misses the land.
  Field distance{};
  double reach = 0;

  bool empty() const { return distance.values.empty(); }
  const Lattice& lattice() const { return distance.lattice; }
  /// Metres from the footprint to any place, also one beyond `distance`.
  double distance_at(glm::dvec2 place) const;
  /// Metres from a place to the zone's edge, negative outside.
  double depth_at(glm::dvec2 place) const { return reach - distance_at(place); }
  /// The depth within which nothing may change. A sample of the ground is interpolated from the
  /// solver's cells round it, and its slope from the samples round it, so a change in this rim
  /// would show outside the zone.
  double guard() const { return 4 * lattice().spacing + 8; }
  /// Metres beyond the footprint over which the ground may change.
  double usable_reach() const { return std::max(reach - guard(), 0.0); }
  /// Whether something that affects the ground for `radius` metres may change at `place`.
  bool allows(glm::dvec2 place, double radius = 0) const {
    return depth_at(place) > guard() + radius;
  }
  /// Whether any of it lies in `box`.
  bool overlaps(const Box& box) const;
  /// The least reach with which `allows` would hold for all of `places`.
  double reach_for(const Path& places, double radius = 0) const;
  /// The closed curves of the zone's edge.
  std::vector<Path> outlines() const;
};

/// The zone on a part of `grid`, the solver's lattice.
Zone make_zone(const Footprint& footprint, double reach, const Lattice& grid);

}  // namespace comarca
