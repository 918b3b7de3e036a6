// Sites as the local maxima of a score, so that a change in one place moves no others.
#pragma once

#include <vector>

#include "core/geometry/lattice.h"

namespace comarca {

struct ScoredPlace {
  glm::dvec2 place;
  float score;
};

/// The indices of the places that score best within `radius` metres, the most deserving first. A
/// place's merit is its score, plus `spread` for each doubling of its distance from a better
/// maximum. So it depends neither on how many are wanted, nor on any place beyond that one.
/// Distances count up to `farthest` metres.
std::vector<int> rank_local_maxima(const std::vector<ScoredPlace>& places, double radius,
                                   float spread, double farthest);

}  // namespace comarca
