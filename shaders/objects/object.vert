// Places an instance of a scattered object, of a user's building or of a marker's model, for
// plants/mesh.frag to shade.
#include "common/light.glsl"
#include "plants/plant.glsl"

uniform vec3 u_tint;
uniform bool u_is_scattered;  // if so, it follows the ground, and varies in brightness
uniform bool u_is_foliage;
uniform bool u_floats;  // whether it stands on the water's surface
uniform float u_sink;   // a share of its height

layout(location = 0) in vec3 a_position;  // of a model that is 1 m high
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec3 a_colour;
layout(location = 4) in vec4 a_place;  // the foot, and the height
layout(location = 5) in vec4 a_pose;   // the lean, the rotation in turns, and a number from 0 to 1

out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
out vec3 v_tint;
out vec2 v_light;
flat out vec4 v_haze;
flat out float v_shown;
flat out float v_leafy;

void main() {
  vec3 foot = a_place.xyz;
  float height = a_place.w, random = fract(97.0 * a_pose.w);
  ClipmapCoord coord = locate(foot.xz);
  if (u_is_scattered) {
    float water = u_floats ? 0.0 : max(features_at(coord).water_depth, 0.0);
    foot.y = surface_at(foot.xz) - water - u_sink * height;
  }
  mat3 axes = axes_of(a_pose.z, normalize(vec3(a_pose.x, 1.0, a_pose.y)));
  v_position = foot + axes * a_position * height;
  if (u_is_foliage) v_position += 0.12 * height * a_position.y * sway(foot, random, 2.0);
  v_normal = axes * a_normal;
  v_uv = a_uv;
  v_tint = u_tint * a_colour * (u_is_scattered ? 0.8 + 0.3 * random : 1.0);
  Lighting ground = lighting_at(coord, 0.0);
  v_light = vec2(land_light(coord, foot.y + max(0.5 * height, 0.5)) * cloud_light(foot),
                 ground.sky_view * (1.0 - 0.3 * cover_at(coord).canopy));
  v_haze = haze_at(foot, ground.valley_depth);
  v_shown = 1.0;
  v_leafy = float(u_is_foliage);
  gl_Position = frame.view_projection * vec4(v_position, 1.0);
}
