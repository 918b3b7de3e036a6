// The steps that a route can take from a cell.
#pragma once

#include <array>
#include <numeric>
#include <vector>

#include "core/base/math.h"

namespace comarca {

/// The share of the greatest grade that a route may use. Rounding the bends afterwards shortens a
/// road, and so steepens it.
constexpr float grade_allowance = 0.8F;

constexpr int longest_move = 3;  // cells; gives 32 directions, enough to hug a contour

/// An edge of the routing graph: a straight step to a nearby cell.
struct Move {
  glm::ivec2 step;                ///< in cells
  glm::vec2 heading;              ///< the step's unit direction
  float length;                   ///< in cells
  std::array<glm::ivec2, 2> via;  ///< the cells a third and two thirds of the way along
};

/// Every step of up to three cells that is not a multiple of a shorter one (Galin et al. 2010).
inline const std::vector<Move>& moves() {
  static const std::vector<Move> all = [] {
    std::vector<Move> list;
    for (int z = -longest_move; z <= longest_move; ++z) {
      for (int x = -longest_move; x <= longest_move; ++x) {
        if (std::gcd(x, z) != 1) continue;
        const glm::vec2 step(x, z);
        list.push_back({{x, z},
                        glm::normalize(step),
                        glm::length(step),
                        {glm::round(step / 3.0F), glm::round(step * 2.0F / 3.0F)}});
      }
    }
    return list;
  }();
  return all;
}

}  // namespace comarca
