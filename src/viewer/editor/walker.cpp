#include "viewer/editor/walker.h"
#include "viewer/editor/solids.h"

#include <optional>

namespace comarca {

namespace {

// In metres. Walls are found by horizontal probe rays at `probe_heights` above the feet.
constexpr double highest_step = 0.7;
constexpr double body_radius = 0.45;
constexpr double longest_substep = 0.25;
constexpr std::array probe_heights{highest_step + 0.05, 1.5};

/// The surface that the feet stand on.
struct Foothold {
  double height;
  double under_water;  ///< metres of water above that surface; negative if it is dry
};

/// Finds the highest floor that is at most one step above `feet`, or else the ground. In a cave or
/// a tunnel, the ground overhead does not count.
Foothold foothold_at(const World& world, const std::vector<SolidTriangle>& triangles,
                     glm::dvec3 feet) {
  constexpr double longest_drop = 3;  // metres, in a passage
  const glm::dvec2 place = on_map(feet);
  const glm::dvec2 own_place = world.period().wrapped(place);
  const SampledGround& ground = world.ground_at(own_place);
  const double land = ground.height_at(own_place);
  const bool is_inside =
      world.detailed().region.rock_sites->is_in_passage(feet + glm::dvec3(0, highest_step, 0));
  const double top = (is_inside ? feet.y : std::max(feet.y, land)) + highest_step;
  const double bottom = is_inside ? std::min(land, feet.y - longest_drop) : land;
  std::optional<double> found;
  for (const SolidTriangle& triangle : triangles) {
    if (const auto fraction = triangle.entered_by(at_height(place, top), at_height(place, bottom)))
      found = std::max(found.value_or(bottom), blend(top, bottom, *fraction));
  }
  // A passage's mesh may not have arrived yet.
  const double floor = found.value_or(is_inside && land > feet.y ? feet.y : land);
  if (land > floor + longest_drop) return {floor, -longest_drop};
  return {floor, land + bilinear(ground.water_depth, ground.lattice.cell_of(place)) - floor};
}

/// Returns the horizontal normal of a wall that `substep` would run into, if any.
std::optional<glm::dvec2> wall_ahead(const std::vector<SolidTriangle>& triangles, glm::dvec3 feet,
                                     glm::dvec2 substep) {
  constexpr double flattest_wall = 0.7;  // the limit on the vertical component of a wall's normal
  const glm::dvec3 reach = at_height(substep + glm::normalize(substep) * body_radius, 0.0);
  for (const SolidTriangle& triangle : triangles) {
    for (const double height : probe_heights) {
      const glm::dvec3 from = feet + glm::dvec3(0, height, 0);
      if (std::abs(triangle.normal.y) < flattest_wall && triangle.entered_by(from, from + reach))
        return glm::normalize(on_map(triangle.normal));
    }
  }
  return {};
}

}  // namespace

glm::dvec3 walk(const SceneData& scene, glm::dvec3 feet, glm::dvec2 stride) {
  const World& world = scene.world;
  const double length = glm::length(stride);
  const std::vector<SolidTriangle> triangles =
      solids_in(scene, Box{on_map(feet), on_map(feet)}.grown(length + body_radius));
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
