#include "models/mesh.h"
#include <array>

namespace comarca {

Outline circle(glm::vec2 centre, float radius, int sides, glm::vec2 facing) {
  Outline outline;
  for (int i = 0; i < sides; ++i) {
    const glm::vec2 spoke = direction((i + 0.5) / sides);
    outline.push_back(centre + (facing * spoke.x + perpendicular(facing) * spoke.y) * radius);
  }
  return outline;
}

Outline rectangle(glm::vec2 centre, glm::vec2 half_size, glm::vec2 facing) {
  const glm::vec2 along = facing * half_size.x;
  const glm::vec2 across = perpendicular(facing) * half_size.y;
  return {centre + along + across, centre - along + across, centre - along - across,
          centre + along - across};
}

Outline inflated(Outline outline, float distance) {
  glm::vec2 middle(0);
  for (const glm::vec2 corner : outline) middle += corner / float(outline.size());
  for (glm::vec2& corner : outline) corner += glm::normalize(corner - middle) * distance;
  return outline;
}

void Mesh::face(std::span<const glm::vec3> corners, const Material& material) {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const glm::vec3 normal = glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    if (glm::dot(normal, normal) < 1e-10F) continue;
    for (const glm::vec3 corner : {corners[0], corners[i - 1], corners[i]}) {
      vertices.push_back({corner, glm::normalize(normal), material.colour, material.finish});
    }
  }
}

void Mesh::loft(const Outline& lower, float bottom, const Outline& upper, float top,
                const Material& material) {
  std::vector<glm::vec3> lid;
  for (std::size_t i = 0; i < lower.size(); ++i) {
    const std::size_t next = (i + 1) % lower.size();
    face({at_height(lower[next], bottom), at_height(lower[i], bottom), at_height(upper[i], top),
          at_height(upper[next], top)},
         material);
    lid.insert(lid.begin(), at_height(upper[i], top));
  }
  face(lid, material);
}

void Mesh::beam(glm::vec3 from, glm::vec3 to, float thickness, const Material& material) {
  const glm::vec3 along = glm::normalize(to - from);
  const glm::vec3 side =
      glm::normalize(
          glm::cross(along, std::abs(along.y) > 0.9F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0))) *
      (thickness / 2);
  const glm::vec3 up = glm::cross(side, along);
  const std::array corners{side + up, side - up, -side - up, up - side};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const glm::vec3 next = corners[(i + 1) % corners.size()];
    face({from + corners[i], from + next, to + next, to + corners[i]}, material);
  }
  face({to + corners[0], to + corners[1], to + corners[2], to + corners[3]}, material);
}

void Mesh::append(const Mesh& other, glm::vec2 facing, float scale) {
  const glm::vec3 shift = other.origin - origin;
  const auto turned = [&](glm::vec3 v) {
    return at_height(facing * v.x + perpendicular(facing) * v.z, v.y);
  };
  for (const Vertex& vertex : other.vertices) {
    vertices.push_back({turned(vertex.position) * scale + shift, turned(vertex.normal),
                        vertex.colour, vertex.finish});
  }
}

}  // namespace comarca
