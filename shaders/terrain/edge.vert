// The line that marks the edge of a map among its surroundings: a ribbon that faces the eye.
#include "terrain/node.glsl"

const float PULL = 0.03;  // of the distance: the line is brought this far forward, out of the trees

uniform float u_half_width;  // picture heights

out float v_across;  // from -1 to 1

void main() {
  Node node = this_node();
  int along = gl_VertexID % (NODE_CELLS + 1);
  vec3 position = side_vertex(node, along);
  vec3 heading = node.side % 2 == 0 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
  vec3 from_eye = (position - frame.eye) * (1.0 - PULL);
  v_across = gl_VertexID > NODE_CELLS ? -1.0 : 1.0;
  float metres = u_half_width * 2.0 * frame.half_height * length(from_eye);
  position = frame.eye + from_eye + v_across * metres * normalize(cross(heading, from_eye));
  gl_Position = frame.view_projection * vec4(position, 1.0);
}
