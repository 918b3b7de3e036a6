// Weighted random choice of a tree's species.
#pragma once

#include <map>
#include <numeric>

#include "populate/vegetation/trees.h"

namespace comarca {

/// Chooses each tree's species at random, by the species' shares and how well a place suits them.
class SpeciesPicker {
 public:
  SpeciesPicker(const std::vector<Species>& all, Identity identity)
      : all_(all), identity_(identity) {
    std::map<int, int> earlier;  // species with the same seed must still differ
    for (const Species& species : all_) {
      const int own = species.habitat.seed;
      ids_.push_back(identity_ == Identity::listed ? ids_.size() + listed_stride * Hash(own)
                                                   : mix(0, own, earlier[own]++));
    }
  }

  /// The seed of a species' own random patterns, such as where its stands lie.
  Hash id(int species) const { return ids_[species]; }

  /// Returns the index of a species. Its weight is its share times `suitability(habitat, index)`.
  template <class Suitability>
  int pick(Random& random, Suitability suitability) const {
    std::array<float, max_species> weights{};
    for (int i = 0; i < std::ssize(all_); ++i) {
      weights[i] = float(all_[i].habitat.share) * suitability(all_[i].habitat, i);
    }
    return identity_ == Identity::listed ? by_running_total(weights, random)
                                         : by_race(weights, random.next());
  }

 private:
  static constexpr int listed_stride = 8;  ///< saved worlds depend on it

  /// Roulette-wheel selection, whose result depends on the order of the species.
  static int by_running_total(std::array<float, max_species> weights, Random& random) {
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    const float draw = random.range(0, weights.back());
    return int(std::ranges::upper_bound(weights, draw) - weights.begin()) % max_species;
  }

  /// An exponential race: each species draws its own waiting time, and the shortest wins. The order
  /// of the species then makes no difference, and removing one changes only its own trees.
  int by_race(const std::array<float, max_species>& weights, Hash tree) const {
    constexpr float least_draw = 0x1p-24F;
    std::array<float, max_species> speeds{};
    for (std::size_t i = 0; i < all_.size(); ++i) {
      speeds[i] = weights[i] / (least_draw - rough_log2(unit(mix(tree, ids_[i])) + least_draw));
    }
    return int(std::ranges::max_element(speeds) - speeds.begin());
  }

  const std::vector<Species>& all_;
  Identity identity_;
  std::vector<Hash> ids_;
};

}  // namespace comarca
