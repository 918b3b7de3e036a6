#include "models/plants/mesh_parts.h"

#include "noise/noise.h"

namespace comarca {
namespace {

constexpr glm::vec2 spray_square(0, 1);
constexpr glm::vec2 bark_square(1, 1);

/// Maps `uv`, from 0 to 1, into the atlas square at `corner`.
glm::vec2 in_atlas(glm::vec2 uv, glm::vec2 corner) {
  constexpr float margin = 0.015F;  // keeps the neighbouring squares from bleeding in
  return (corner + margin + uv * (1 - 2 * margin)) / 2.0F;
}

}  // namespace

void add_vertex(Surface& surface, glm::vec3 position, glm::vec3 normal, glm::vec2 uv, float light) {
  surface.positions.push_back(position);
  surface.normals.push_back(glm::normalize(normal));
  surface.uvs.push_back(uv);
  surface.colours.emplace_back(saturate(light));
}

void join_rows(Surface& surface, int rows, int across) {
  const auto first = unsigned(surface.positions.size()) - unsigned(rows * across);
  for (int i = 0; i < (rows - 1) * across; ++i) {
    if (i % across == across - 1) continue;
    for (const int corner : {0, 1, across, across, 1, across + 1})
      surface.indices.push_back(first + unsigned(i + corner));
  }
}

void add_limb(Surface& surface, const Limb& limb, int sides) {
  const int rows = limb.droop > 0 ? 3 : 2;
  const glm::vec3 along = glm::normalize(limb.to - limb.from);
  const glm::vec3 right = glm::normalize(glm::cross(along, glm::vec3(0.6F, 0.1F, 0.8F)));
  for (int row = 0; row < rows; ++row) {
    const float t = float(row) / float(rows - 1);
    for (int side = 0; side <= sides; ++side) {
      const glm::vec2 turn = direction(double(side) / sides);
      const glm::vec3 out = right * turn.x + glm::cross(along, right) * turn.y;
      add_vertex(surface,
                 blend(limb.from, limb.to, t) - skyward * (limb.droop * t * t) +
                     out * blend(limb.radius, limb.tip, t),
                 out, in_atlas({float(side) / float(sides), t}, bark_square), 1 - 0.45F * t);
    }
  }
  join_rows(surface, rows, sides + 1);
}

void add_card(Surface& surface, const Spray& spray, glm::vec3 across, int rows) {
  for (int row = 0; row < rows; ++row) {
    const float t = float(row) / float(rows - 1);
    const glm::vec3 middle = blend(spray.root, spray.tip, t) - skyward * (spray.droop * t * t);
    for (const float side : {-1.0F, 1.0F}) {
      add_vertex(surface, middle + across * (side * spray.half_width),
                 spray.outward + 0.3F * skyward + across * (0.3F * side),
                 in_atlas({0.5F + 0.5F * side, 1 - t}, spray_square),
                 spray.light * (0.7F + 0.35F * t));
    }
  }
  join_rows(surface, rows, 2);
}

Picture bark_picture(glm::vec3 colour, bool is_birch) {
  const Lattice pixels{1, sprite_size, sprite_size, 0, 0, {0, 0}, is_birch ? 9 : 0.5};
  return map_grids(
      [&](float furrow) {
        return to_pixel(
            colour * (is_birch ? 1 - 0.9F * smoothstep(0.15F, 0.3F, furrow) : 1 + 1.1F * furrow));
      },
      sample_fbm(is_birch ? 30 : 9, 3, 5, pixels));
}

}  // namespace comarca
