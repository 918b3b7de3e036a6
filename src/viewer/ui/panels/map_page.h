// The Map page.
#pragma once

#include <functional>

#include "core/pipeline/worker.h"
#include "export/map/chart.h"
#include "viewer/editor/commands.h"
#include "viewer/render/gl/objects.h"
#include "viewer/ui/widgets/notices.h"
#include "world/generator.h"

namespace comarca {

/// Shows the labelled map, with zoom and pan. Clicking a name edits it.
class MapPage {
 public:
  explicit MapPage(const std::function<void()>& wake) : worker_(wake) {}

  /// Fills the rest of the current window. Returns the place, in metres, that was double-clicked.
  std::optional<glm::dvec2> draw(const World& world, Recipe& recipe, Notices& notices,
                                 std::vector<Command>& commands);
  bool busy() const { return worker_.busy(); }

 private:
  /// Collects a finished map, and starts on a new one if the world has changed.
  void follow(const World& world);
  void steer(glm::vec2 corner, glm::vec2 room);
  void draw_renaming(Recipe& recipe, const Region& region);

  Hash key_ = 0;
  Chart chart_{};
  gl::Texture texture_;
  float zoom_ = 1;
  glm::vec2 focus_{0.5F};  ///< the view's centre, as a fraction of the map
  std::optional<PlaceName> renaming_;
  std::string typed_;
  Mailbox<std::pair<Chart, Picture>> drawn_;
  Worker worker_;
};

}  // namespace comarca
