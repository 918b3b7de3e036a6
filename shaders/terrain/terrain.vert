// The surface of the ground, or of the water on it.
#include "common/light.glsl"
#include "terrain/node.glsl"

out vec3 v_position;
out vec2 v_grid;  // cells from the node's corner
out vec4 v_haze;

void main() {
  ivec2 grid = ivec2(gl_VertexID % (NODE_CELLS + 1), gl_VertexID / (NODE_CELLS + 1));
  v_position = node_vertex(this_node(), grid);
  v_grid = vec2(grid);
  v_haze = haze_at(v_position);
  gl_Position = frame.view_projection * vec4(v_position, 1.0);
}
