#include "render/terrain_pass.h"

namespace comarca {
namespace {

constexpr int node_cells = 16;   // as in shaders/terrain_node.glsl
constexpr int sea_sectors = 32;  // as in shaders/sea.vert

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

/// Walks the quadtree. A node is its corner, its cell size, and which wall it is, if any.
class Selection {
 public:
  explicit Selection(const Pass& pass)
      : pass_(pass),
        outer_(*pass.scene.data().sheets.back().shape),
        finest_(float(pass.scene.data().sheets.front().shape->lattice.spacing)),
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
  void visit(glm::vec2 corner, float step, int level, glm::ivec2 block) {
    const glm::vec2 far_corner = corner + step * node_cells;
    if (corner.x >= high_.x || corner.y >= high_.y) return;
    const std::array on_edge{corner.y <= low_.y, far_corner.x >= high_.x, far_corner.y >= high_.y,
                             corner.x <= low_.x};
    glm::vec2 span = outer_.bounds[std::max(level, 0)].clamped(block.x, block.y);
    if (level < 0 || finest_ < outer_.lattice.spacing)
      span += glm::vec2(-3, 3) * float(outer_.lattice.spacing);
    if (std::ranges::count(on_edge, true) > 0) span.x = -glm::distance(low_, high_);
    if (!pass_.frustum.sees(at_height(corner, span.x), at_height(far_corner, span.y))) return;

    const glm::vec2 eye = on_map(pass_.eye);
    const float distance =
        glm::length(glm::vec3(glm::clamp(eye, corner, far_corner) - eye, pass_.altitude));
    if (step > 1.5F * finest_ && distance < pass_.budget.lod_range * node_cells * step / 2) {
      for (const glm::ivec2 child : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        visit(corner + glm::vec2(child) * (step * node_cells / 2), step / 2, level - 1,
              level > 0 ? 2 * block + child : block);
      }
      return;
    }
    nodes.emplace_back(corner, step, 0);
    for (int side = 0; side < 4; ++side) {
      if (on_edge[side]) walls.emplace_back(corner, step, side);
    }
  }

  const Pass& pass_;
  const ShapeTexels& outer_;
  float finest_;
  glm::vec2 low_;
  glm::vec2 high_;
};

}  // namespace

TerrainPass::TerrainPass()
    : nodes_(grid_indices(node_cells, node_cells)),
      walls_(grid_indices(node_cells, 1)),
      sea_(grid_indices(sea_sectors, 8)) {}

void TerrainPass::draw(const Pass& pass, bool shaded) {
  const Selection selection(pass);
  pass.use("terrain.vert", shaded ? "terrain.frag" : "overlay.frag");
  glEnable(GL_CULL_FACE);
  nodes_.draw(selection.nodes, pass.stats);
  glDisable(GL_CULL_FACE);
  if (pass.scene.data().sheets.back().shape->ringed_by_sea) {
    pass.use("sea.vert", "sea.frag");
    sea_.draw(std::array{glm::vec4(0)}, pass.stats);
  } else if (!pass.scene.data().world.region.recipe.map.endless) {
    pass.use("wall.vert", "wall.frag");
    walls_.draw(selection.walls, pass.stats);
  }
}

}  // namespace comarca
