// Keeps a scene up to date with a recipe, off the main thread.
#pragma once

#include "core/worker.h"
#include "render/scene/scene_data.h"
#include "world/endless/stream.h"
#include "world/horizon.h"

namespace comarca {

class LiveScene {
 public:
  struct Update {
    std::shared_ptr<const SceneData> data;
    std::map<std::string, double> timings;
    double milliseconds;
  };

  /// How much of a bounded map is made.
  struct Scope {
    int most_samples = most_shown_samples;
    bool surrounded = false;

    bool operator==(const Scope&) const = default;
  };

  /// `wake` is called from another thread whenever there is news.
  explicit LiveScene(const std::function<void()>& wake,
                     std::shared_ptr<TileCache> cache = std::make_shared<TileCache>())
      : wake_(wake), cache_(std::move(cache)), worker_(wake) {}

  /// Slow work starts with a preview, and only what follows a preview is ever cancelled, so the
  /// picture keeps moving however fast the requests come.
  void request(const SharedRecipe& recipe);

  /// Generates again if that changes anything.
  void set_scope(Scope scope);
  Scope scope() const { return scope_; }

  /// Where an endless world is needed. Call it with every frame; it never waits.
  void move_to(glm::dvec2 focus);
  /// The newest scene since the last call, if any.
  std::optional<Update> poll();

  Worker& worker() { return worker_; }

 private:
  using Publish = std::function<void(World)>;

  void submit();
  void generate(const Recipe& recipe, Scope scope, Job& job, const Publish& publish);
  void stream(const Recipe& recipe, glm::dvec2 focus, Job& job, const Publish& publish);

  std::function<void()> wake_;
  std::shared_ptr<TileCache> cache_;
  SharedRecipe recipe_;
  glm::dvec2 focus_{0};
  Scope scope_;

  // The worker's own.
  Generator previews_{cache_};
  Generator generator_{cache_};
  Horizon horizon_{cache_};
  std::unique_ptr<Stream> stream_;
  std::shared_ptr<const SceneData> last_;

  std::atomic<bool> previewed_ = false;
  Mailbox<Update> updates_;
  Worker worker_;
};

}  // namespace comarca
