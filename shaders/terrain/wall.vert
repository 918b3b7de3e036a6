// The wall under a terrain node on the map's edge, which makes the map look like a cut block.
#include "terrain/node.glsl"

const float BASE_DEPTH = 0.035;  // below height 0, as a share of the map's diagonal
const int EAST = 1, SOUTH = 2;

out vec3 v_position;
flat out vec3 v_normal;

void main() {
  Node node = this_node();
  int along = gl_VertexID % (NODE_CELLS + 1);
  int edge = node.side == EAST || node.side == SOUTH ? NODE_CELLS : 0;
  bool runs_east = node.side % 2 == 0;
  bool on_base = gl_VertexID > NODE_CELLS;
  v_position = node_vertex(node, runs_east ? ivec2(along, edge) : ivec2(edge, along)).position;
  if (on_base) v_position.y = -BASE_DEPTH * distance(frame.map_low, frame.map_high);
  v_normal = (runs_east ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)) * (edge == 0 ? -1.0 : 1.0);
  gl_Position = frame.view_projection * vec4(v_position, 1.0);
}
