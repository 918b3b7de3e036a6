// The side of the cut block, under the edge of a terrain node.
#include "terrain_node.glsl"

out vec3 v_position;
flat out vec3 v_normal;

void main() {
  int side = int(a_node.w);  // north, east, south, west
  int along = gl_VertexID % (NODE_CELLS + 1);
  int edge = side == 1 || side == 2 ? NODE_CELLS : 0;
  bool runs_east = side % 2 == 0;
  v_position = node_vertex(runs_east ? ivec2(along, edge) : ivec2(edge, along));
  if (gl_VertexID > NODE_CELLS) v_position.y = -0.02 * distance(frame.map_box.xy, frame.map_box.zw);
  v_normal = (runs_east ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)) * (edge == 0 ? -1.0 : 1.0);
  gl_Position = frame.view_projection * vec4(v_position, 1.0);
}
