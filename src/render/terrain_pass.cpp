#include "render/terrain_pass.h"

namespace comarca {
namespace {

constexpr int node_cells = 16;   // as in shaders/terrain/node.glsl
constexpr int sea_sectors = 32;  // as in shaders/water/sea.vert
constexpr int sea_rings = 8;

std::vector<std::uint16_t> grid_indices(int cols, int rows) {
  std::vector<std::uint16_t> indices;
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) {
      // Split from north-west to south-east, as `on_triangles` expects.
      for (const int corner : {0, cols + 1, cols + 2, 0, cols + 2, 1}) {
        indices.push_back(std::uint16_t(row * (cols + 1) + col + corner));
      }
    }
  }
  return indices;
}

/// Selects the quadtree nodes to draw. Each vec4 is a `Node` of shaders/terrain/node.glsl.
class Selection {
 public:
  explicit Selection(const Pass& pass)
      : pass_(pass),
        outer_(*pass.scene.data().sheets.back().shape),
        finest_spacing_(float(pass.scene.data().sheets.front().shape->lattice.spacing)),
        low_(outer_.lattice.box().low - on_map(pass.anchor)),
        high_(outer_.lattice.box().high - on_map(pass.anchor)) {
    const int top = int(outer_.bounds.size()) - 1;
    visit(low_, float(outer_.lattice.spacing) * float(1 << top), top, {0, 0});
    std::ranges::sort(nodes, {}, [&](glm::vec4 node) {
      return glm::distance(glm::vec2(node), on_map(pass.eye));
    });
  }

  std::vector<glm::vec4> nodes;
  std::vector<glm::vec4> walls;

 private:
  void visit(glm::vec2 corner, float cell_size, int level, glm::ivec2 block) {
    const glm::vec2 far_corner = corner + cell_size * node_cells;
    if (corner.x >= high_.x || corner.y >= high_.y) return;
    const std::array on_edge{corner.y <= low_.y, far_corner.x >= high_.x, far_corner.y >= high_.y,
                             corner.x <= low_.x};
    glm::vec2 heights = outer_.bounds[std::max(level, 0)].clamped(block.x, block.y);
    if (level < 0 || finest_spacing_ < outer_.lattice.spacing)
      heights += glm::vec2(-3, 3) * float(outer_.lattice.spacing);
    if (std::ranges::count(on_edge, true) > 0) heights.x = -glm::distance(low_, high_);
    if (!pass_.frustum.sees(at_height(corner, heights.x), at_height(far_corner, heights.y))) return;

    const glm::vec2 eye = on_map(pass_.eye);
    const float distance =
        glm::length(glm::vec3(glm::clamp(eye, corner, far_corner) - eye, pass_.altitude));
    if (cell_size > 1.5F * finest_spacing_ &&
        distance < pass_.budget.lod_range * node_cells * cell_size / 2) {
      for (const glm::ivec2 child : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        visit(corner + glm::vec2(child) * (cell_size * node_cells / 2), cell_size / 2, level - 1,
              level > 0 ? 2 * block + child : block);
      }
      return;
    }
    nodes.emplace_back(corner, cell_size, 0);
    for (int side = 0; side < 4; ++side) {
      if (on_edge[side]) walls.emplace_back(corner, cell_size, side);
    }
  }

  const Pass& pass_;
  const ShapeTexels& outer_;
  float finest_spacing_;
  glm::vec2 low_;
  glm::vec2 high_;
};

}  // namespace

TerrainPass::TerrainPass()
    : nodes_(grid_indices(node_cells, node_cells)),
      walls_(grid_indices(node_cells, 1)),
      sea_(grid_indices(sea_sectors, sea_rings)) {}

void TerrainPass::draw(const Pass& pass, bool shaded) {
  const Selection selection(pass);
  pass.use("terrain/terrain.vert", shaded ? "terrain/terrain.frag" : "terrain/overlay.frag");
  glEnable(GL_CULL_FACE);
  nodes_.draw(selection.nodes, pass.stats);
  glDisable(GL_CULL_FACE);
  if (pass.scene.data().sheets.back().shape->ringed_by_sea) {
    pass.use("water/sea.vert", "water/sea.frag");
    sea_.draw(std::array{glm::vec4(0)}, pass.stats);
  } else if (!pass.scene.data().world.region.recipe.map.endless) {
    pass.use("terrain/wall.vert", "terrain/wall.frag");
    walls_.draw(selection.walls, pass.stats);
  }
}

}  // namespace comarca
