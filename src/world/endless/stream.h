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

  /// Does the most urgent piece of work for a camera over `focus`. False if there is none left.
  bool advance(const Recipe& recipe, glm::dvec2 focus, Job& job);
  /// Does all of it, but solves only those distant regions that are `in_sight`.
  World finish(const Recipe& recipe, glm::dvec2 focus,
               const std::function<bool(const Box&)>& in_sight, Job& job);
  /// The finest view, with the others around it. Call after `advance`.
  World world() const;

  /// The camera may move this many metres before there can be new work.
  static double slack(const MapParams& map);
  /// Metres across the widest view that is joined from whole regions.
  static glm::dvec2 true_extent(const MapParams& map);

 private:
  struct View {
    IncrementalView incremental;
    std::optional<World> world;
    glm::dvec2 centre{0};
    bool fine = false;  ///< if not, it is a quick stand-in, solved at twice its spacing
  };

  void make(int index, const Recipe& recipe, glm::dvec2 centre, bool fine, Job& job);
  bool follow_recipe(const Recipe& recipe, Job& job);
  bool refine_distance(const Recipe& recipe, Job& job);

  std::shared_ptr<TileCache> cache_;
  std::array<View, stream_views> views_;
  std::vector<Keyed<Summary>> summaries_;  ///< of the regions in the distant views
  int unshown_summaries_ = 0;
};

}  // namespace comarca
