// Choosing places for caves and arches. Each cell of a grid offers its best place by a score on the
// solver's heights, and the best of those are tried on the finished ground.
#pragma once

#include <optional>

#include "populate/ground/sampled_ground.h"
#include "populate/settlement/settlement.h"

namespace comarca {

/// The land that places are looked for in.
struct Prospect {
  Hash seed;
  const DrainedTerrain& terrain;
  const Settlement& settlement;
  std::function<SampledGround(const Lattice&)> sample;  ///< the finished ground
  Box limits;                                           ///< of the land that is known
  /// For an endless world, the square metres that a count refers to. It then tries few cells, each
  /// by itself, so that any window finds the same.
  std::optional<double> region_area;

  /// Whether no way, building or castle is within `reach` metres.
  bool is_wild(glm::dvec2 place, double reach) const;
};

/// Metres from its place that a cave or an arch reaches at most.
constexpr double widest_site = 105;

struct Candidate {
  glm::dvec2 place;
  glm::dvec2 facing;
  float score;
};

/// Offers `accept` up to `count` candidates that it takes, far apart and the best first. `judge`
/// gives a place's candidate, or none.
void choose_places(const Prospect& land, const char* purpose, int count,
                   const std::function<std::optional<Candidate>(glm::dvec2)>& judge,
                   const std::function<bool(const Candidate&)>& accept);

}  // namespace comarca
