#include "editor/walker.h"

#include <optional>

namespace comarca {

namespace {

// In metres.
constexpr double highest_step = 0.7;
constexpr double body_radius = 0.45;
constexpr double longest_pace = 0.25;
constexpr std::array feeler_heights{highest_step + 0.05, 1.5};

struct Face {
  std::array<glm::dvec3, 3> corners;
  glm::dvec3 normal;

  /// Whether the segment goes into the face from its front, and at what share of its length.
  std::optional<double> entered_by(glm::dvec3 from, glm::dvec3 to) const {
    const double before = glm::dot(from - corners[0], normal);
    const double after = glm::dot(to - corners[0], normal);
    if (before < 0 || after >= 0) return {};
    const double share = before / (before - after);
    const glm::dvec3 hit = from + (to - from) * share;
    for (int i = 0; i < 3; ++i) {
      if (glm::dot(glm::cross(corners[(i + 1) % 3] - corners[i], hit - corners[i]), normal) < -1e-9)
        return {};
    }
    return share;
  }
};

std::vector<Face> faces_in(const BuildingBatches& buildings, const Box& area) {
  std::vector<Face> faces;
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
        faces.push_back(
            {{a + mesh.origin, b + mesh.origin, c + mesh.origin}, glm::normalize(normal)});
    }
  }
  return faces;
}

struct Footing {
  double height;
  double under_water;  ///< metres; negative where it is dry
};

/// The ground, or the highest floor that is at most a step above `feet`.
Footing footing_at(const World& world, const std::vector<Face>& faces, glm::dvec3 feet) {
  const glm::dvec2 place = on_map(feet);
  const Ground& ground = world.ground_at(place);
  const double land = ground.height_at(place);
  const double top = std::max(feet.y, land) + highest_step;
  double floor = land;
  for (const Face& face : faces) {
    if (const auto share = face.entered_by(at_height(place, top), at_height(place, land)))
      floor = std::max(floor, blend(top, land, *share));
  }
  return {floor, land + bilinear(ground.water_depth, ground.lattice.cell_of(place)) - floor};
}

/// The direction out of the first wall that a pace would run into.
std::optional<glm::dvec2> wall_ahead(const std::vector<Face>& faces, glm::dvec3 feet,
                                     glm::dvec2 pace) {
  constexpr double flattest_wall = 0.7;  // the upward part of its normal
  const glm::dvec3 reach = at_height(pace + glm::normalize(pace) * body_radius, 0.0);
  for (const Face& face : faces) {
    for (const double height : feeler_heights) {
      const glm::dvec3 from = feet + glm::dvec3(0, height, 0);
      if (std::abs(face.normal.y) < flattest_wall && face.entered_by(from, from + reach))
        return glm::normalize(on_map(face.normal));
    }
  }
  return {};
}

}  // namespace

glm::dvec3 walk(const World& world, const BuildingBatches& buildings, glm::dvec3 feet,
                glm::dvec2 stride) {
  const double length = glm::length(stride);
  const std::vector<Face> faces =
      faces_in(buildings, Box{on_map(feet), on_map(feet)}.grown(length + body_radius));
  Footing footing = footing_at(world, faces, feet);
  const auto stand = [&](glm::dvec2 place) {
    return at_height(place, footing.height + std::max(footing.under_water - deepest_wading, 0.0));
  };
  feet = stand(on_map(feet));
  const int paces = int(std::ceil(length / longest_pace));
  for (int i = 0; i < paces; ++i) {
    glm::dvec2 pace = stride / double(paces);
    if (const std::optional<glm::dvec2> out = wall_ahead(faces, feet, pace)) {
      pace -= *out * glm::dot(pace, *out);
      if (glm::length(pace) < 1e-6 || wall_ahead(faces, feet, pace)) break;
    }
    const Footing next = footing_at(world, faces, feet + at_height(pace, 0.0));
    if (next.under_water > deepest_wading && footing.under_water <= deepest_wading) break;
    footing = next;
    feet = stand(on_map(feet) + pace);
  }
  return feet;
}

}  // namespace comarca
