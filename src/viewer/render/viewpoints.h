// Automatic camera placement, and conversion between cameras and bookmarks.
#pragma once

#include "viewer/render/camera.h"
#include "world/close_views.h"

namespace comarca {

/// The built-in camera placements, in the order of `viewpoint_names`.
enum class Viewpoint : std::uint8_t { overview, top, ground, castle, village };

constexpr double eye_height = 1.8;  ///< metres above the ground, for a walker

/// The height function of a world's ground and water. `world` must outlive the result.
HeightAt surface_of(const World& world);

/// Lifts a camera whose eye is underground, unless it is in a cave or a tunnel.
void keep_in_the_open(Camera& camera, const World& world);

/// A walker's view into a cave or a tunnel, from the end of its approach.
Camera frame_mouth(const Passage& passage);

/// The camera for a viewpoint; `aspect` is the picture's width over its height. In a world without
/// castles, the castle view shows the highest point. In one without villages, the village view
/// falls back to the ground view.
Camera frame_view(const World& world, Viewpoint viewpoint, double aspect);

/// A camera that looks at `place` from `distance` metres away, in the direction of `viewpoint`.
Camera frame_place(const World& world, Viewpoint viewpoint, glm::dvec2 place, double distance);

/// `count` cameras, evenly spaced on a full circle round the target of `start`. They share one
/// pitch, which is steep enough for all to clear the land.
std::vector<Camera> orbit_from(const World& world, Camera start, int count);

/// Convert between a bookmark and a camera. A bookmark holds a true altitude, and a camera a height
/// above the map's floor, so both functions take `MapParams::floor` in metres.
Camera camera_of(const Bookmark& bookmark, double floor);
Bookmark bookmark_of(const Camera& camera, std::string name, double floor);

/// The place that `camera` sees most closely: a little ahead of its eye.
Focus focus_of(const World& world, const Camera& camera);

}  // namespace comarca
