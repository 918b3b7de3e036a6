// The triangles of a scene that a walker collides with.
#pragma once

#include "viewer/render/scene/scene_data.h"

namespace comarca {

struct SolidTriangle {
  std::array<glm::dvec3, 3> corners;
  glm::dvec3 normal;

  /// If the segment crosses the triangle from its front, returns the fraction of the segment's
  /// length at which it does.
  std::optional<double> entered_by(glm::dvec3 from, glm::dvec3 to) const {
    const double before = glm::dot(from - corners[0], normal);
    const double after = glm::dot(to - corners[0], normal);
    if (before < 0 || after >= 0) return {};
    const double fraction = before / (before - after);
    const glm::dvec3 hit = from + (to - from) * fraction;
    for (int i = 0; i < 3; ++i) {
      if (glm::dot(glm::cross(corners[(i + 1) % 3] - corners[i], hit - corners[i]), normal) < -1e-9)
        return {};
    }
    return fraction;
  }
};

/// Those of buildings, rock and solid objects that overlap `area`, in world space.
std::vector<SolidTriangle> solids_in(const SceneData& scene, const Box& area);

}  // namespace comarca
