#pragma once

#include "ui/design/design_state.h"
#include "ui/design/overlay.h"
#include "ui/widgets/notices.h"

namespace comarca {

/// What the left button does on the picture while the design tools are open.
class DesignPointer {
 public:
  /// Call straight after the ImGui button that covers the picture. `pointed` is the place under the
  /// cursor. Returns whether the drag is the tool's, and not the camera's.
  bool use(DesignState& state, Recipe& recipe, const World& world, const Overlay& overlay,
           std::optional<glm::dvec2> pointed, Notices& notices);

  /// Draws the reference picture, the strokes and the brush over the picture.
  void draw(DesignState& state, Recipe& recipe, const Overlay& overlay,
            std::optional<glm::dvec2> pointed, Notices& notices);

 private:
  void grab(DesignState& state, Recipe& recipe, const Overlay& overlay,
            std::optional<glm::dvec2> pointed);
  void drag(DesignState& state, Recipe& recipe, const Overlay& overlay,
            std::optional<glm::dvec2> pointed);
  void draw_reference(const Recipe& recipe, const Overlay& overlay, Notices& notices);

  static constexpr int height_handle = -1;
  static constexpr int whole_stroke = -2;

  std::optional<Drawing> drawing_;
  std::optional<int> held_;  ///< a point of the chosen stroke, or one of the two above
  glm::dvec2 grip_{0};       ///< where the whole stroke is held
  Path ruler_;
  gl::Texture reference_;
  Hash reference_key_ = 0;
  bool has_reference_ = false;
};

}  // namespace comarca
