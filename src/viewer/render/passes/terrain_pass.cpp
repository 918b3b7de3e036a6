#include "viewer/render/passes/terrain_pass.h"

namespace comarca {
namespace {

std::vector<std::uint16_t> grid_indices(int cols, int rows) {
  std::vector<std::uint16_t> indices;
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) {
      // Each cell is split from north-west to south-east, as `on_triangles` expects.
      for (const int corner : {0, cols + 1, cols + 2, 0, cols + 2, 1}) {
        indices.push_back(std::uint16_t(row * (cols + 1) + col + corner));
      }
    }
  }
  return indices;
}

}  // namespace

TerrainPass::TerrainPass()
    : nodes_(grid_indices(node_cells, node_cells)), sides_(grid_indices(node_cells, 1)) {}

void TerrainPass::bake(const Pass& pass, Scene& scene, FrameUniforms frame) {
  constexpr int max_baked_size = 1025;
  frame.shadow_map_count = 1;
  // The key leaves out the clouds' drift, since moving their shadows would mean baking every frame.
  const Hash key =
      key_of(frame.to_sun.x, frame.to_sun.y, frame.to_sun.z, frame.cloud_cover,
             scene.shadows.drawn[wide_shadow],
             std::string_view(reinterpret_cast<const char*>(&frame.layers), sizeof frame.layers));
  for (LandTextures* land : {&scene.surroundings, &scene.land}) {
    if ((land == &scene.surroundings && !pass.is_surrounded) ||
        std::exchange(land->baked_for, key) == key)
      continue;
    gl::Texture& baked = land->texture(TextureUnit::baked);
    const Lattice& lattice = land->levels().front().shape->lattice;
    baked.allocate_array(glm::min(glm::ivec2(lattice.cols, lattice.rows), max_baked_size),
                         int(land->levels().size()), gl::rgba8, gl::Sampling::linear);
    pass.blocks.upload(frame);
    pass.use(*land);
    for (int level = 0; level < baked.layers(); ++level) {
      bake_target_.attach(GL_COLOR_ATTACHMENT0, baked, level);
      bake_target_.check();
      bake_target_.use(baked.size());
      FullScreenQuad::use(pass, "terrain/bake.frag").set("u_level", level);
      screen_.fill(pass);
    }
  }
  pass.use(scene.land);
}

void TerrainPass::draw_nodes(const Pass& pass, const DrawList& draw_list,
                             std::vector<glm::vec4> Nodes::*list, const char* vertex,
                             const char* fragment) {
  const std::vector<glm::vec4>& inside = draw_list.nodes.land.*list;
  const std::vector<glm::vec4>& outside = draw_list.nodes.surroundings.*list;
  if (inside.empty() && outside.empty()) return;
  pass.use(vertex, fragment);
  glEnable(GL_CULL_FACE);
  nodes_.draw(inside, pass.stats);
  if (!outside.empty()) {
    pass.use(pass.scene.surroundings);
    nodes_.draw(outside, pass.stats);
    pass.use(pass.scene.land);
  }
  glDisable(GL_CULL_FACE);
}

void TerrainPass::draw_ground(const Pass& pass, const DrawList& draw_list) {
  draw_nodes(pass, draw_list, &Nodes::ground, "terrain/terrain.vert",
             draw_list.shaded ? "terrain/terrain.frag" : "terrain/overlay.frag");
  draw_nodes(pass, draw_list, &Nodes::distant, "terrain/distant.vert", "terrain/distant.frag");
  if (draw_list.nodes.sides.empty() || pass.is_surrounded) return;
  pass.use("terrain/wall.vert", "terrain/wall.frag");
  sides_.draw(draw_list.nodes.sides, pass.stats);
}

void TerrainPass::draw_water(const Pass& pass, const DrawList& draw_list) {
  // The polygon offset prevents z-fighting far away, where a river's surface and bed have equal
  // depth.
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(-0.1F, -4);
  draw_nodes(pass, draw_list, &Nodes::water, "water/water.vert", "water/water.frag");
  glDisable(GL_POLYGON_OFFSET_FILL);
}

void TerrainPass::draw_edge(const Pass& pass, const DrawList& draw_list, int rows) {
  // Half the line's width: a share of the picture's height, and the least in pixels.
  constexpr float half_width = 1.0F / 450;
  constexpr float least_pixels = 1.8F;
  if (!pass.is_surrounded) return;
  pass.use("terrain/edge.vert", "terrain/edge.frag")
      .set("u_half_width", std::max(half_width, least_pixels / float(rows)));
  const Translucent blended;
  sides_.draw(draw_list.nodes.sides, pass.stats);
}

}  // namespace comarca
