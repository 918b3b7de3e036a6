// The search for seeds by their figures.
#pragma once

#include "world/figures.h"

namespace comarca {

/// A small picture's worth of the recipe's world with another seed.
World world_of_seed(Recipe recipe, std::int64_t seed, Effort effort, Job& job);

/// The seed `steps` on, wrapping round at the ends.
constexpr std::int64_t seed_after(std::int64_t seed, std::int64_t steps) {
  return std::int64_t(Hash(seed) + Hash(steps));
}

/// Told of each seed in turn: how many have now been checked, and its world if it matches.
using SearchReport = std::function<void(int checked, const World* match)>;

/// Scans seeds upward from the recipe's own, until `wanted` are found whose full worlds meet every
/// condition.
void search_seeds(const Recipe& recipe, const std::vector<Condition>& conditions, int scanned,
                  int wanted, Job& job, const SearchReport& report);

}  // namespace comarca
