// Helpers for the castles and villages that the user places by hand.
#pragma once

#include <optional>
#include <vector>

#include "core/base/math.h"
#include "core/pipeline/params.h"

namespace comarca {

/// How castles and villages choose among their possible sites.
enum class SitingMethod : std::uint8_t { ranked, local };

/// Returns `place` if it satisfies `fits`, or else the nearest position within `reach` metres that
/// does. The search samples concentric rings.
template <class Fits>
std::optional<glm::dvec2> nearest_where(glm::dvec2 place, double reach, Fits fits) {
  constexpr int rings = 16;
  if (fits(place)) return place;
  for (int ring = 1; ring <= rings && reach > 0; ++ring) {
    for (int step = 0; step < 6 * ring; ++step) {
      const glm::dvec2 other = place + direction(step / (6.0 * ring)) * (reach * ring / rings);
      if (fits(other)) return other;
    }
  }
  return {};
}

/// Describes a `siting` key.
inline Param describe_siting(SitingMethod* method) {
  return {"siting", "Siting", Choice(method, {"ranked", "local"}),
          "With `local`, each stands on the best site of its own neighbourhood, and stays there "
          "while that land does. In an endless world, no two neighbours then share a name. With "
          "`ranked`, each takes the best site that those before it have left."};
}

/// Describes the places of a `placed` key.
inline List list_of_places(std::vector<glm::dvec2>* places) {
  return {places, [](glm::dvec2& xz) {
            return Param{"",         "Place",           &xz, "East and south.",
                         Rank::more, within(-1e8, 1e8), "m", slider(0, 8192)};
          }};
}

}  // namespace comarca
