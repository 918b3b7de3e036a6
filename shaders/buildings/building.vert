// Transforms the vertices of a batch of buildings, bridges and walls.
#include "common/frame.glsl"

uniform vec3 u_origin;

layout(location = 0) in vec3 a_position;  // metres from the origin
// See `BuildingVertex` in src/viewer/render/scene/building_data.h.
layout(location = 1) in vec4 a_normal;
layout(location = 2) in vec4 a_colour;

out vec3 v_position;
out vec3 v_local;
flat out vec3 v_normal;
flat out vec3 v_colour;
flat out int v_finish;

void main() {
  v_local = a_position;
  v_position = u_origin + a_position;
  v_normal = normalize(a_normal.xyz - 127.0);
  v_colour = a_colour.rgb * a_colour.rgb / (255.0 * 255.0);
  v_finish = int(a_normal.w);
  gl_Position = frame.view_projection * vec4(v_position, 1.0);
}
