// Keeps a scene up to date with a recipe, off the main thread.
#pragma once

#include "core/worker.h"
#include "render/scene_data.h"

namespace comarca {

class LiveScene {
 public:
  struct Update {
    std::shared_ptr<const SceneData> data;
    std::map<std::string, double> timings;
    double milliseconds;
  };

  /// `wake` is called from another thread whenever there is news.
  explicit LiveScene(std::function<void()> wake) : wake_(wake), worker_(std::move(wake)) {}

  /// Slow work starts with a preview, and only what follows a preview is ever cancelled, so the
  /// picture keeps moving however fast the requests come.
  void request(const Recipe& recipe);

  /// The newest scene since the last call, if any.
  std::optional<Update> poll();

  Worker& worker() { return worker_; }

 private:
  void generate(const Recipe& recipe, Job& job);

  std::function<void()> wake_;
  Generator previews_;
  Generator generator_;
  std::shared_ptr<const SceneData> last_;
  std::atomic<bool> previewed_ = false;
  Mailbox<Update> updates_;
  Worker worker_;
};

}  // namespace comarca
