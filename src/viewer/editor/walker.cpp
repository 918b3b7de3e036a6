#include "viewer/editor/walker.h"

#include <optional>

namespace comarca {

namespace {

// In metres. Walls are found by horizontal probe rays at `probe_heights` above the feet.
constexpr double highest_step = 0.7;
constexpr double body_radius = 0.45;
constexpr double longest_substep = 0.25;
constexpr std::array probe_heights{highest_step + 0.05, 1.5};

struct Triangle {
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

/// Collects the triangles of the buildings' detailed meshes that overlap `area`, in world space.
std::vector<Triangle> triangles_in(const BuildingBatches& buildings, const Box& area) {
  std::vector<Triangle> triangles;
  for (const auto& batch : buildings) {
    const Mesh& mesh = batch->mesh;
    const Box local{area.low - on_map(mesh.origin), area.high - on_map(mesh.origin)};
    if (!local.overlaps({on_map(batch->low), on_map(batch->high)})) continue;
    const int count = int(mesh.vertices.size());
    for (int i = batch->coarse_count < count ? batch->coarse_count : 0; i < count; i += 3) {
      const glm::dvec3 a = mesh.vertices[i].position;
      const glm::dvec3 b = mesh.vertices[i + 1].position;
      const glm::dvec3 c = mesh.vertices[i + 2].position;
      if (!local.overlaps(
              {on_map(glm::min(glm::min(a, b), c)), on_map(glm::max(glm::max(a, b), c))}))
        continue;
      const glm::dvec3 normal = glm::cross(b - a, c - a);
      if (glm::length(normal) > 0)
        triangles.push_back(
            {{a + mesh.origin, b + mesh.origin, c + mesh.origin}, glm::normalize(normal)});
    }
  }
  return triangles;
}

/// The surface that the feet stand on.
struct Foothold {
  double height;
  double under_water;  ///< metres of water above that surface; negative if it is dry
};

/// Finds the highest floor that is at most one step above `feet`, or else the ground.
Foothold foothold_at(const World& world, const std::vector<Triangle>& triangles, glm::dvec3 feet) {
  const glm::dvec2 place = on_map(feet);
  const SampledGround& ground = world.ground_at(place);
  const double land = ground.height_at(place);
  const double top = std::max(feet.y, land) + highest_step;
  double floor = land;
  for (const Triangle& triangle : triangles) {
    if (const auto fraction = triangle.entered_by(at_height(place, top), at_height(place, land)))
      floor = std::max(floor, blend(top, land, *fraction));
  }
  return {floor, land + bilinear(ground.water_depth, ground.lattice.cell_of(place)) - floor};
}

/// Returns the horizontal normal of a wall that `substep` would run into, if any.
std::optional<glm::dvec2> wall_ahead(const std::vector<Triangle>& triangles, glm::dvec3 feet,
                                     glm::dvec2 substep) {
  constexpr double flattest_wall = 0.7;  // the limit on the vertical component of a wall's normal
  const glm::dvec3 reach = at_height(substep + glm::normalize(substep) * body_radius, 0.0);
  for (const Triangle& triangle : triangles) {
    for (const double height : probe_heights) {
      const glm::dvec3 from = feet + glm::dvec3(0, height, 0);
      if (std::abs(triangle.normal.y) < flattest_wall && triangle.entered_by(from, from + reach))
        return glm::normalize(on_map(triangle.normal));
    }
  }
  return {};
}

}  // namespace

glm::dvec3 walk(const World& world, const BuildingBatches& buildings, glm::dvec3 feet,
                glm::dvec2 stride) {
  const double length = glm::length(stride);
  const std::vector<Triangle> triangles =
      triangles_in(buildings, Box{on_map(feet), on_map(feet)}.grown(length + body_radius));
  Foothold foothold = foothold_at(world, triangles, feet);
  const auto stand = [&](glm::dvec2 place) {
    return at_height(place, foothold.height + std::max(foothold.under_water - deepest_wading, 0.0));
  };
  feet = stand(on_map(feet));
  const int substeps = int(std::ceil(length / longest_substep));
  for (int i = 0; i < substeps; ++i) {
    glm::dvec2 substep = stride / double(substeps);
    if (const std::optional<glm::dvec2> wall_normal = wall_ahead(triangles, feet, substep)) {
      substep -= *wall_normal * glm::dot(substep, *wall_normal);
      if (glm::length(substep) < 1e-6 || wall_ahead(triangles, feet, substep)) break;
    }
    const Foothold next = foothold_at(world, triangles, feet + at_height(substep, 0.0));
    if (next.under_water > deepest_wading && foothold.under_water <= deepest_wading) break;
    foothold = next;
    feet = stand(on_map(feet) + substep);
  }
  return feet;
}

}  // namespace comarca
