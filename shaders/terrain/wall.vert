// The wall under a terrain node on the map's edge, which makes the map look like a cut block.
#include "terrain/node.glsl"

const float BASE_DEPTH = 0.035;  // below height 0, as a share of the map's diagonal
const vec3 OUTWARD[4] = vec3[](vec3(0.0, 0.0, -1.0), vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0),
                               vec3(-1.0, 0.0, 0.0));

out vec3 v_position;
flat out vec3 v_normal;

void main() {
  Node node = this_node();
  v_position = side_vertex(node, gl_VertexID % (NODE_CELLS + 1));
  bool on_base = gl_VertexID > NODE_CELLS;
  if (on_base) v_position.y = -BASE_DEPTH * distance(frame.map_low, frame.map_high);
  v_normal = OUTWARD[node.side];
  gl_Position = frame.view_projection * vec4(v_position, 1.0);
}
