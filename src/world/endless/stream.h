// An endless world around a moving camera, as nested square views of ever larger spacing.
#pragma once

#include <array>
#include <optional>

#include "world/endless/summary.h"
#include "world/generator.h"

namespace comarca {

constexpr int stream_views = 5;

/// For one thread at a time.
class Stream {
 public:
  explicit Stream(std::shared_ptr<TileCache> cache = std::make_shared<TileCache>())
      : cache_(std::move(cache)) {}

  /// Makes the most urgent view for a camera over `focus`. False if all are in place.
  bool advance(const Recipe& recipe, glm::dvec2 focus, Job& job);
  /// Solves a few more of the distant views' regions, once all views are in place. False if there
  /// are none left.
  bool refine_distance(const Recipe& recipe, Job& job);
  /// Does all of both, but solves only those distant regions that are `in_sight`.
  World finish(const Recipe& recipe, glm::dvec2 focus,
               const std::function<bool(const Box&)>& in_sight, Job& job);
  /// The finest view, with the others around it. Call after `advance`.
  World world() const;

  /// The camera may move this many metres before there can be new work.
  static double slack(const MapParams& map);

 private:
  struct View {
    IncrementalView incremental;
    std::optional<World> world;
    glm::dvec2 centre{0};
    bool fine = false;  ///< if not, it is a quick stand-in, solved at twice its spacing
    /// What a true view is joined from. It is held, so that a move or an edit solves none again.
    std::vector<TileCache::Value> regions;

    void clear() {
      world.reset();
      regions.clear();
    }
  };

  void make(int index, const Recipe& recipe, glm::dvec2 centre, bool fine, Job& job);
  bool follow_recipe(const Recipe& recipe, Job& job);

  std::shared_ptr<TileCache> cache_;
  std::array<View, stream_views> views_;
  std::vector<Keyed<Summary>> summaries_;  ///< of the regions in the distant views
  int unshown_summaries_ = 0;
};

}  // namespace comarca
