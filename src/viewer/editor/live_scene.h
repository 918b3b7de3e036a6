// Regenerates the scene on a worker thread whenever the recipe changes.
#pragma once

#include "core/pipeline/worker.h"
#include "viewer/render/scene/scene_data.h"
#include "world/close_views.h"
#include "world/endless/stream.h"
#include "world/furnish.h"
#include "world/surroundings/horizon.h"

namespace comarca {

class LiveScene {
 public:
  /// A finished scene, and the time taken by each stage and in total.
  struct Update {
    std::shared_ptr<const SceneData> data;
    std::map<std::string, double> timings;
    double milliseconds;
  };

  /// How much of a bounded map to generate.
  struct Scope {
    int most_samples = most_shown_samples;  ///< the most samples along a side
    bool surrounded = false;  ///< whether to generate the terrain beyond the map's edge

    bool operator==(const Scope&) const = default;
  };

  /// `wake` is called from the worker thread whenever there is something new to show.
  explicit LiveScene(const std::function<void()>& wake,
                     std::shared_ptr<TileCache> cache = std::make_shared<TileCache>())
      : wake_(wake), cache_(std::move(cache)), worker_(wake) {}

  /// Starts generating a recipe. Slow work publishes a preview first, and a new request cancels
  /// only the work after that preview, so the picture keeps updating however fast requests come.
  void request(const SharedRecipe& recipe);

  /// Regenerates if the scope differs from the current one.
  void set_scope(Scope scope);
  Scope scope() const { return scope_; }

  /// Sets the point, in metres, around which an endless world is streamed. Call it every frame; it
  /// never blocks.
  void move_to(glm::dvec2 focus);
  /// Sets where the ground is shown most finely, in `shown`, the world on the screen. Call it every
  /// frame; it never blocks.
  void look_at(const World& shown, Focus focus);
  /// Returns the newest scene finished since the last call, if any.
  std::optional<Update> poll();

  Worker& worker() { return worker_; }

 private:
  using Publish = std::function<void(World)>;

  void submit();
  /// Gives `world` the last one's objects and rock and, brought up to date, its closer views, if
  /// both have the same terrain.
  void carry_over(World& world, Focus focus, Job& job);
  /// Generates a bounded map, publishing each preview and then the full result.
  void generate(const Recipe& recipe, Scope scope, Job& job, const Publish& publish);
  /// Solves the surroundings of a finished map that has any. Returns whether they changed.
  bool surround(World& world, Job& job);
  /// Streams an endless world around `focus`, publishing each refinement.
  void stream(const Recipe& recipe, glm::dvec2 focus, Job& job, const Publish& publish);
  /// Solves an endless world's distant regions, until they are done or other work is waiting.
  void refine_distance(const Recipe& recipe, Job& job, const Publish& publish);

  std::function<void()> wake_;
  std::shared_ptr<TileCache> cache_;
  SharedRecipe recipe_;
  glm::dvec2 focus_{0};
  Focus close_focus_;
  ClosePlan close_plan_;  ///< the closer views that were last asked for
  Scope scope_;

  // Used only by the worker thread.
  Generator previews_{cache_};
  Generator generator_{cache_};
  Horizon horizon_{cache_};
  CloseViews close_views_{cache_};
  Furnisher furnisher_;
  std::unique_ptr<Stream> stream_;
  std::shared_ptr<const SceneData> last_;
  double world_milliseconds_ = 0;  ///< that `last_` took, without what is added to a finished world

  std::atomic<bool> previewed_ = false;  ///< the running job has published, so it may be cancelled
  std::atomic<bool> is_refining_distance_ = false;  ///< all else of the running job is done
  Mailbox<Update> updates_;
  Worker worker_;
};

}  // namespace comarca
