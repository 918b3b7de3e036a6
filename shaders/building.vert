#include "frame.glsl"

uniform vec4 u_origin;

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_material;  // colour, finish

out vec3 v_position;
out vec3 v_local;
flat out vec3 v_normal;
flat out vec4 v_material;

void main() {
  v_local = a_position;
  v_position = u_origin.xyz + a_position;
  v_normal = a_normal;
  v_material = a_material;
  gl_Position = frame.view_projection * vec4(v_position, 1.0);
}
