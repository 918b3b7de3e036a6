// Draws strokes, their handles and their zones over the viewport.
#pragma once

#include "viewer/editor/features.h"
#include "viewer/ui/design/overlay.h"

namespace comarca {

/// `thickness` is in pixels. A pin is drawn as a flag with its name.
void draw_stroke(const Stroke& stroke, const Overlay& overlay, float thickness);

/// The points of a stroke, and the handle that sets its height.
void draw_handles(const Stroke& stroke, const Overlay& overlay);

/// The window position of a stroke's height handle, a little above its centre; nothing if the
/// stroke has no height or is behind the camera.
std::optional<glm::vec2> height_handle_of(const Stroke& stroke, const Overlay& overlay);

inline glm::dvec2 middle_of(const Stroke& stroke) { return bounds_of(stroke.points).centre(); }

void draw_zone(const Zone& zone, const Overlay& overlay);
/// The zone of a revision that is still being drawn.
void draw_zone(const Stroke& revision, const Overlay& overlay);

void draw_feature(const PickedFeature& feature, const Overlay& overlay);

}  // namespace comarca
