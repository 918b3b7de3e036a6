#pragma once

#include <functional>

#include "core/worker.h"
#include "editor/commands.h"
#include "export/map/chart.h"
#include "render/gl/objects.h"
#include "ui/widgets/notices.h"
#include "world/generator.h"

namespace comarca {

/// The labelled map, to zoom and pan in. A click on a name changes it.
class MapPage {
 public:
  explicit MapPage(const std::function<void()>& wake) : worker_(wake) {}

  /// Fills the rest of the current window. Returns a place that the user asked to be taken to.
  std::optional<glm::dvec2> draw(const World& world, Recipe& recipe, Notices& notices,
                                 std::vector<Command>& commands);
  bool busy() const { return worker_.busy(); }

 private:
  void follow(const World& world);
  void steer(glm::vec2 corner, glm::vec2 room);
  void draw_renaming(Recipe& recipe);

  Hash key_ = 0;
  Chart chart_{};
  gl::Texture texture_;
  float zoom_ = 1;
  glm::vec2 focus_{0.5F};  ///< the middle of the view, from 0 to 1 of the map
  std::optional<PlaceName> renaming_;
  std::string typed_;
  Mailbox<std::pair<Chart, Picture>> drawn_;
  Worker worker_;
};

}  // namespace comarca
