#include "light.glsl"
#include "terrain_node.glsl"

out vec3 v_position;
out vec2 v_grid;
out vec4 v_haze;

void main() {
  ivec2 grid = ivec2(gl_VertexID % (NODE_CELLS + 1), gl_VertexID / (NODE_CELLS + 1));
  v_position = node_vertex(grid);
  v_grid = vec2(grid);
  v_haze = haze(v_position);
  gl_Position = frame.view_projection * vec4(v_position, 1.0);
}
