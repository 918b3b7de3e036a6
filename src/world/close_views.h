// Ever finer views of the ground round a camera, whatever the map's resolution.
#pragma once

#include "world/generator.h"

namespace comarca {

/// Where a camera sees the ground most closely.
struct Focus {
  glm::dvec2 place{0};
  double distance = 1e9;  ///< metres from the eye

  bool operator==(const Focus&) const = default;
};

/// The lattices of the `closer` views of a world, and of its nearest surroundings.
struct ClosePlan {
  std::vector<Lattice> own;
  std::vector<Lattice> beyond;

  bool operator==(const ClosePlan&) const = default;
};

/// For one thread at a time.
class CloseViews {
 public:
  explicit CloseViews(std::shared_ptr<TileCache> cache) : cache_(std::move(cache)) {}

  /// The views for `focus`. Those of `world` stay while they are near enough to it. There are none
  /// where the land has no detail that would show.
  static ClosePlan plan(const World& world, Focus focus);

  /// Samples the views of `wanted`, and gives them to `world`.
  void add(World& world, const ClosePlan& wanted, Job& job);

 private:
  using Views = std::map<double, IncrementalView>;  ///< by their spacing

  void sample(World& world, const std::vector<Lattice>& lattices, Views& views, Job& job);

  std::shared_ptr<TileCache> cache_;
  Views own_;
  Views beyond_;
};

/// The views that a world has.
ClosePlan close_plan_of(const World& world);

}  // namespace comarca
