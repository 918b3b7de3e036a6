// Distant ground at the lowest quality. The view-dependent haze and reflection are computed per
// vertex.
#include "terrain/node.glsl"
#include "water/water.glsl"

out vec2 v_uv;  // on a wrapped map, the place: a triangle may span the edge of the texture
flat out float v_level;
out vec4 v_haze;
out vec4 v_reflection;

void main() {
  Node node = this_node();
  NodeVertex vertex = node_vertex(node, vertex_grid());
  vec2 far_corner = node.corner + float(NODE_CELLS) * node.cell_size;
  int level = max(locate(node.corner, 1.0).level, locate(far_corner, 1.0).level);
  v_uv = WRAPS > 0 ? vertex.position.xz : on_level(level, vertex.position.xz).uv.xy;
  v_level = float(level);
  v_haze = haze_at(vertex.position, valley_depth_at(vertex.coord, 0.0));
  v_reflection = calm_reflection(vertex.position);
  gl_Position = frame.view_projection * vec4(vertex.position, 1.0);
}
