// Cameras that frame a world well with no help from the user.
#pragma once

#include "render/camera.h"
#include "world/generator.h"

namespace comarca {

enum class Viewpoint : std::uint8_t { overview, top, ground, castle, village };

inline const std::vector<std::string> viewpoint_names{"overview", "top", "ground", "castle",
                                                      "village"};

constexpr double eye_height = 1.8;

/// The drawn surface of a world, which must outlive the result.
HeightAt surface_of(const World& world);

/// Without a castle, the castle view shows the best high ground instead. Without a
/// village, the village view is the one from the ground.
Camera frame_view(const World& world, Viewpoint viewpoint, double aspect);

}  // namespace comarca
