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

/// For one thread at a time.
class CloseViews {
 public:
  explicit CloseViews(std::shared_ptr<TileCache> cache) : cache_(std::move(cache)) {}

  /// The lattices of `World::closer` for `focus`. Those of `world` stay while they are near enough
  /// to it. Empty if the world has no detail that would show.
  static std::vector<Lattice> plan(const World& world, Focus focus);

  /// Samples `lattices`, and makes them the world's `closer` views.
  void add(World& world, const std::vector<Lattice>& lattices, Job& job);

 private:
  std::shared_ptr<TileCache> cache_;
  std::map<double, IncrementalView> views_;  ///< by their spacing
};

/// The lattices of a world's `closer` views.
std::vector<Lattice> close_lattices(const World& world);

}  // namespace comarca
