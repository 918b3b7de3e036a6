// The caves, tunnels, arches and holes of a world.
#pragma once

#include "core/geometry/stroke.h"
#include "populate/rock/arch.h"
#include "populate/rock/passage.h"

namespace comarca {

struct RockSites {
  std::vector<Passage> passages;
  std::vector<Arch> arches;
  Strokes holes;

  /// The boxes of all that opens the ground.
  std::vector<Box> openings() const;
  /// For each sample, the metres from the ground to the nearest opening in it, up to `most`. They
  /// are negative where the ground is left out.
  Grid<float> opening_gaps(const Lattice& lattice, const Grid<float>& height, float most) const;
  /// Whether a point lies in the space of a cave or a tunnel.
  bool is_in_passage(glm::dvec3 point) const;
};

/// Metres from a place to the edge of a `hole` stroke; negative inside it.
inline double gap_to_hole(const Stroke& hole, glm::dvec2 place) {
  return hole.nearest(place).distance - hole.width / 2;
}

}  // namespace comarca
