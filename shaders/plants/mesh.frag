// Shades the meshes of trees, debris and objects.
#include "common/shadow.glsl"
#include "plants/leaves.glsl"

const float LEAST_ATLAS_TEXELS = 32.0;  // across the smallest mipmap that is used

uniform sampler2D u_atlas;

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec3 v_tint;
in vec2 v_light;
flat in vec4 v_haze;
flat in float v_shown;
flat in float v_leafy;
out vec4 o_colour;

void main() {
    vec2 size = vec2(textureSize(u_atlas, 0));
  float texels = frame.pixel_share * sqrt(length(dFdx(v_uv) * size) * length(dFdy(v_uv) * size));
  float lod = max(min(log2(texels + 1e-6), log2(min(size.x, size.y) / LEAST_ATLAS_TEXELS)), 0.0);
  vec4 texel = textureLod(u_atlas, v_uv, lod);
  float covered = coverage(texel.a, lod);
  // Fades out foliage cards that are seen edge on, which would be streaks, and those close to the
  // eye, which would fill the picture.
  vec3 to_eye = frame.eye - v_position;
  float facing = abs(dot(normalize(cross(dFdx(v_position), dFdy(v_position))), normalize(to_eye)));
  float clearance = clamp(0.7 * frame.eye_altitude, 1.0, 9.0);  // metres
  covered *= mix(1.0, ease(0.05, 0.3, facing), v_leafy);
  float shown = v_shown * mix(1.0, ease(0.85 * clearance, clearance, length(to_eye)), v_leafy);
  if (is_gap(covered) || dither() >= shown) discard;

  vec3 normal = normalize(v_normal);
  vec3 albedo = to_linear(texel.rgb / texel.a) * v_tint;
  // A tree's shadow is cast by its billboard, which cuts through the middle of the crown, so the
  // lookup is moved toward the sun. The shadow fades with distance, since billboards receive none.
  float away = distance(v_position, frame.eye) / max(frame.mesh_range, 1.0);
  float shadow = object_light(v_position + 1.5 * v_leafy * frame.to_sun, normal, dither());
  float sunlight =
      v_light.x * mix(1.0, shadow, 1.0 - v_leafy * mix(0.25, 1.0, ease(0.3, 0.8, away)));
  vec3 light = v_leafy > 0.0
                   ? albedo * (frame.sun_colour * sunlight * leaf_diffuse(normal, frame.to_sun) +
                               leaf_ambient(normal.y) * ambient(0.7 * UP, v_light.y))
                   : shade(albedo, normal, sunlight, v_light.y).rgb;
  o_colour = leaf_output(light, v_haze, covered);
}
