// The corner of an endless world's picture: a map to click on, and the controls for travelling.
#pragma once

#include <memory>

#include "editor/live_scene.h"
#include "render/gl/objects.h"
#include "ui/panels/navigator.h"
#include "ui/widgets/notices.h"

namespace comarca {

class Minimap {
 public:
  /// Returns whether the user asked to export the area around the camera.
  bool draw(const std::shared_ptr<const LiveScene::Chart>& chart, glm::vec2 top_right,
            Navigator& navigator, Notices& notices);

 private:
  void draw_chart(Navigator& navigator) const;

  std::shared_ptr<const LiveScene::Chart> chart_;
  gl::Texture texture_;
  glm::dvec2 typed_{0};
  bool typing_ = false;  ///< the fields hold a destination, not the camera's place
};

}  // namespace comarca
