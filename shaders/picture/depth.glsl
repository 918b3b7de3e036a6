// Reads the colour and depth of the scene drawn so far. `uv` runs from 0 to 1 over the picture.
#include "common/frame.glsl"

uniform sampler2D u_picture;
uniform sampler2D u_depth;

// The linear depth of a pixel: metres along the camera's forward axis.
float scene_depth(vec2 uv) {
  return frame.near_plane / max(1.0 - textureLod(u_depth, uv, 0.0).r, 1e-8);
}

// The view-space position of a pixel: metres right, up and forward.
vec3 scene_point(vec2 uv) {
  return vec3((2.0 * uv - 1.0) * vec2(frame.half_width, frame.half_height), 1.0) * scene_depth(uv);
}

// Projects a position to the picture. Returns its `uv` in xy, and its linear depth in z.
vec3 project(vec3 position) {
  vec4 clip = frame.view_projection * vec4(position, 1.0);
  return vec3(0.5 + 0.5 * clip.xy / clip.w, clip.w);
}
