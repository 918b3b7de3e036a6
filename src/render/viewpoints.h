// Cameras that frame a world well with no help from the user.
#pragma once

#include "render/camera.h"
#include "world/generator.h"

namespace comarca {

/// In the order of `viewpoint_names`.
enum class Viewpoint : std::uint8_t { overview, top, ground, castle, village };

constexpr double eye_height = 1.8;

/// The drawn surface of a world, which must outlive the result.
HeightAt surface_of(const World& world);

/// Without a castle, the castle view shows the best high ground instead. Without a
/// village, the village view is the one from the ground.
Camera frame_view(const World& world, Viewpoint viewpoint, double aspect);

/// Looks at `place` from `distance` metres away, from the side that `viewpoint` looks from.
Camera frame_place(const World& world, Viewpoint viewpoint, glm::dvec2 place, double distance);

/// `count` cameras once round the target of `start`, all high enough to clear the land.
std::vector<Camera> orbit_from(const World& world, Camera start, int count);

/// `floor` is the map's, since a bookmark has a true altitude.
Camera camera_of(const Bookmark& bookmark, double floor);
Bookmark bookmark_of(const Camera& camera, std::string name, double floor);

}  // namespace comarca
