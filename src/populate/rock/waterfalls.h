// Steep stretches of rivers, as flights of ledges with a pool on each. The ledges stand over the
// river's bed, so the heightmap does not change.
#pragma once

#include "populate/rock/stack.h"
#include "populate/scatter/survey.h"

namespace comarca {

/// A pool on a ledge, and the water that falls from its lip.
struct Waterfall {
  RockStack ledge;
  float width;          ///< metres, of the river
  float drop;           ///< metres
  bool is_plunge_pool;  ///< whether another waterfall lands in it
};

inline auto members_of(const Waterfall& fall) {
  const auto& [ledge, width, drop, is_plunge_pool] = fall;
  return std::tie(ledge, width, drop, is_plunge_pool);
}

/// The waterfalls whose ledges lie in `area`.
std::vector<Waterfall> site_waterfalls(const std::vector<River>& rivers, Hash seed,
                                       const SiteSurvey& survey, const Box& area);

/// The water alone, with positions relative to `origin`.
RockMesh waterfall_mesh(const Waterfall& fall, glm::dvec2 origin);

}  // namespace comarca
