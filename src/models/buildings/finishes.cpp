#include "models/buildings/finishes.h"

#include <algorithm>

namespace comarca {
namespace {

constexpr int finish_pixels = 256;

/// A random value from 0 to 1 for a cell, which repeats every `period` cells.
float cell_random(glm::ivec2 cell, glm::ivec2 period, Hash seed) {
  const glm::ivec2 wrapped = (cell % period + period) % period;
  return unit(mix(seed, wrapped.x, wrapped.y));
}

/// Tileable value noise from -0.5 to 0.5, with `cells` cells in each repeat. Here and below,
/// `place` is a texture coordinate from 0 to 1.
float tiling_noise(glm::vec2 place, glm::ivec2 cells, Hash seed) {
  const glm::vec2 grid = place * glm::vec2(cells);
  const glm::ivec2 cell = glm::floor(grid);
  const glm::vec2 share = glm::smoothstep(0.0F, 1.0F, glm::fract(grid));
  const auto row = [&](int down) {
    return blend(cell_random(cell + glm::ivec2(0, down), cells, seed),
                 cell_random(cell + glm::ivec2(1, down), cells, seed), share.x);
  };
  return blend(row(0), row(1), share.y) - 0.5F;
}

/// The brightness of staggered courses of blocks with dark joints.
float courses(glm::vec2 place, glm::ivec2 blocks) {
  constexpr float joint = 0.03F / finish_size;
  glm::vec2 grid = place * glm::vec2(blocks);
  grid.x += 0.5F * std::floor(grid.y) + 0.3F * cell_random({0, int(grid.y)}, blocks, 1);
  const glm::vec2 to_joint = (0.5F - glm::abs(glm::fract(grid) - 0.5F)) / glm::vec2(blocks);
  const float gap = blocks.x > 1 ? std::min(to_joint.x, to_joint.y) : to_joint.y;
  return blend(0.62F, 1.05F, smoothstep(0.0F, joint, gap)) *
         (0.84F + 0.36F * cell_random(glm::floor(grid), blocks, 2));
}

/// The brightness of cobbles, which are the cells of a Voronoi diagram.
float cobbles(glm::vec2 place, glm::ivec2 stones) {
  const glm::vec2 grid = place * glm::vec2(stones);
  std::array<std::pair<float, float>, 9> near{};  // distance, tone
  for (int i = 0; i < 9; ++i) {
    const glm::ivec2 cell = glm::ivec2(glm::floor(grid)) + glm::ivec2(i % 3, i / 3) - 1;
    const glm::vec2 middle =
        glm::vec2(cell) + 0.2F +
        0.6F * glm::vec2(cell_random(cell, stones, 3), cell_random(cell, stones, 4));
    near[i] = {glm::distance(grid, middle), cell_random(cell, stones, 5)};
  }
  std::ranges::partial_sort(near, near.begin() + 2);
  return blend(0.55F, 0.85F + 0.4F * near[0].second,
               smoothstep(0.02F, 0.2F, near[1].first - near[0].first));
}

float pattern_of(Finish finish, glm::vec2 place) {
  const float grain = tiling_noise(place, {96, 5}, 6);
  switch (finish) {
    case Finish::stone: return courses(place, {4, 8});
    case Finish::roof: return courses(place, {12, 16}) * (0.8F + 0.4F * glm::fract(16 * place.y));
    case Finish::paving: return cobbles(place, {16, 16});
    case Finish::rubble: return cobbles(place, {9, 20});
    case Finish::plaster: return 0.96F + 0.1F * tiling_noise(place, {5, 3}, 7);
    case Finish::thatch: return 1 + 0.5F * grain;
    case Finish::planks: return courses({place.y, place.x}, {1, 13}) + 0.2F * grain;
    case Finish::logs: return courses(place, {1, 12});
    case Finish::gravel: return 1 + 0.4F * tiling_noise(place, {110, 110}, 8);
    case Finish::plain:
    case Finish::glass: break;
  }
  return 1;
}

/// A vertex's planar texture position in metres: from above for level faces and paving, and
/// otherwise along the face and down it.
glm::vec2 place_on_face(const Vertex& vertex) {
  const glm::vec3 normal = vertex.normal;
  if (std::abs(normal.y) >= 0.97F || vertex.finish == Finish::paving)
    return on_map(vertex.position);
  return glm::vec2(glm::dot(on_map(vertex.position), perpendicular(on_map(normal))),
                   -vertex.position.y) /
         glm::length(on_map(normal));
}

}  // namespace

Picture finish_picture(Finish finish) {
  constexpr float headroom = 0.8F;  // the brightest stones must not clip
  return make_grid(finish_pixels, finish_pixels, [&](int col, int row) {
    const glm::vec2 place = (glm::vec2(col, row) + 0.5F) / float(finish_pixels);
    const float mottle =
        1 + 0.1F * tiling_noise(place, {7, 7}, 9) + 0.06F * tiling_noise(place, {40, 40}, 10);
    return to_pixel(glm::vec3(headroom * mottle * pattern_of(finish, place)));
  });
}

std::map<Finish, Surface> split_by_finish(const Mesh& mesh) {
  constexpr std::size_t look_back = 4;  // vertices searched for a duplicate; a face's are adjacent
  std::map<Finish, Surface> surfaces;
  for (const Vertex& vertex : mesh.vertices) {
    Surface& surface = surfaces[vertex.finish];
    std::size_t index = surface.positions.size() - std::min(surface.positions.size(), look_back);
    while (index < surface.positions.size() &&
           (surface.positions[index] != vertex.position ||
            surface.colours[index] != glm::min(vertex.colour, 1.0F) ||
            glm::dot(surface.normals[index], vertex.normal) < 0.999F))
      ++index;
    surface.indices.push_back(unsigned(index));
    if (index < surface.positions.size()) continue;
    surface.positions.push_back(vertex.position);
    surface.normals.push_back(glm::normalize(vertex.normal));
    surface.colours.push_back(glm::min(vertex.colour, 1.0F));
    surface.uvs.push_back(place_on_face(vertex) / finish_size);
  }
  return surfaces;
}

}  // namespace comarca
