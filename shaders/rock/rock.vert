// Transforms a piece of rock, or the water of its waterfalls. The attributes are those of
// `RockVertex` in src/populate/rock/rock_mesh.h.
#include "common/clipmap.glsl"
#include "common/light.glsl"

uniform vec3 u_origin;

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec4 a_normal;
layout(location = 2) in vec4 a_look;  // sky, tone, and the layers of the face and of the top

out vec3 v_position;
out vec3 v_normal;
out float v_across;  // metres, over a waterfall
out vec2 v_look;
out vec4 v_haze;
flat out ivec2 v_layers;

void main() {
  v_position = u_origin + a_position;
  v_normal = a_normal.xyz;
  v_across = a_normal.w / 8.0;
  v_look = a_look.xy / 255.0;
  v_layers = ivec2(a_look.zw);
  v_haze = haze_at(v_position, valley_depth_at(locate(v_position.xz), 0.0));
  gl_Position = frame.view_projection * vec4(v_position, 1.0);
}
