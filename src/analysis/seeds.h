// The search for seeds whose worlds meet conditions on their figures.
#pragma once

#include "analysis/figures.h"

namespace comarca {

/// Generates the recipe's world with another seed, at thumbnail resolution.
World world_of_seed(Recipe recipe, std::int64_t seed, Effort effort, Job& job);

/// `seed + steps`, wrapping around on overflow.
constexpr std::int64_t seed_after(std::int64_t seed, std::int64_t steps) {
  return std::int64_t(Hash(seed) + Hash(steps));
}

/// Called for each seed in order, with the number of seeds checked so far, and the seed's world if
/// it matches or null if not.
using SearchReport = std::function<void(int checked, const World* match)>;

/// Checks up to `scanned` seeds, upward from the recipe's own, and stops when `wanted` are found
/// whose full worlds meet every condition.
void search_seeds(const Recipe& recipe, const std::vector<Condition>& conditions, int scanned,
                  int wanted, Job& job, const SearchReport& report);

}  // namespace comarca
