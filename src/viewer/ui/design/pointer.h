// The design tools' use of the mouse.
#pragma once

#include "viewer/ui/design/design_state.h"
#include "viewer/ui/design/overlay.h"
#include "viewer/ui/widgets/notices.h"

namespace comarca {

/// Handles the left button in the viewport while the design tools are open: drawing, selecting and
/// dragging strokes and generated features, pinning features, and measuring.
class DesignPointer {
 public:
  /// Call straight after the ImGui button that covers the viewport. `pointed` is the place under
  /// the cursor. Returns whether a tool has taken the drag, which the camera must then ignore.
  bool use(DesignState& state, Recipe& recipe, const World& world, const Overlay& overlay,
           std::optional<glm::dvec2> pointed, Notices& notices);

  /// Draws the reference image, the strokes, the ruler and the brush over the viewport.
  void draw(DesignState& state, Recipe& recipe, const World& world, const Overlay& overlay,
            std::optional<glm::dvec2> pointed, Notices& notices);

 private:
  void grab(DesignState& state, Recipe& recipe, const World& world, const Overlay& overlay,
            std::optional<glm::dvec2> pointed);
  void drag(DesignState& state, Recipe& recipe, const Overlay& overlay,
            std::optional<glm::dvec2> pointed);
  void draw_reference(const Recipe& recipe, const Overlay& overlay, Notices& notices);

  static constexpr int height_handle = -1;
  static constexpr int whole_stroke = -2;

  std::optional<StrokeInProgress> drawing_;
  std::optional<FeatureDrag> dragged_;
  std::optional<int> held_;  ///< the dragged point's index, or one of the two values above
  glm::dvec2 grip_{0};       ///< the cursor's last place while dragging a whole stroke
  Path ruler_;
  gl::Texture reference_;
  Hash reference_key_ = 0;
  bool has_reference_ = false;
};

}  // namespace comarca
