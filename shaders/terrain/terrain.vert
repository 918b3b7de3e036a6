// The ground's vertices. Under water they lie on the bed if a water pass follows, and otherwise on
// the water's surface.
#include "common/light.glsl"
#include "terrain/node.glsl"

out vec3 v_position;
out vec2 v_grid;  // cells from the node's corner
out vec4 v_haze;

void main() {
  NodeVertex vertex = node_vertex(this_node(), vertex_grid());
  v_position = vertex.position;
  v_grid = vec2(vertex_grid());
  v_haze = haze_at(v_position, valley_depth_at(vertex.coord, 0.0));
  if (QUALITY > 0 && frame.view_mode == MODE_SHADED) v_position.y -= vertex.water_depth;
  gl_Position = frame.view_projection * vec4(v_position, 1.0);
}
