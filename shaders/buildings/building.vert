// Transforms the vertices of a batch of buildings, bridges and walls.
#include "common/frame.glsl"

uniform vec3 u_origin;

layout(location = 0) in vec3 a_position;  // metres from the origin
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec3 a_colour;
layout(location = 3) in float a_finish;

out vec3 v_position;
out vec3 v_local;
flat out vec3 v_normal;
flat out vec3 v_colour;
flat out int v_finish;

void main() {
  v_local = a_position;
  v_position = u_origin + a_position;
  v_normal = a_normal;
  v_colour = a_colour;
  v_finish = int(a_finish + 0.5);
  gl_Position = frame.view_projection * vec4(v_position, 1.0);
}
