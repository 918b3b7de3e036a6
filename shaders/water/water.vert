// The water's surface, on the terrain's own nodes.
#include "common/light.glsl"
#include "terrain/node.glsl"

out vec3 v_position;
out vec4 v_haze;

void main() {
  NodeVertex vertex = node_vertex(this_node(), vertex_grid());
  v_position = vertex.position;
  v_haze = haze_at(v_position, valley_depth_at(vertex.coord, 0.0));
  gl_Position = frame.view_projection * vec4(v_position, 1.0);
}
