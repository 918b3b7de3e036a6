// Screen-space ambient occlusion from the depth alone (ambient obscurance, McGuire et al. 2011).
// The pixels of each 4 x 4 block sample different directions, which develop.frag averages.
#include "common/math.glsl"
#include "picture/depth.glsl"

const int TAPS = QUALITY > 1 ? 8 : 5;
const float GOLDEN_ANGLE = 2.399963;

in vec2 v_screen;
out vec4 o_openness;

// The view-space step to a neighbouring pixel, on the side where the depth changes less, so that
// normals are not reconstructed across silhouettes.
vec3 surface_step(vec3 point, vec2 uv, vec2 pixel) {
  vec3 after = scene_point(uv + pixel) - point, before = point - scene_point(uv - pixel);
  return abs(after.z) < abs(before.z) ? after : before;
}

void main() {
  vec2 size = vec2(textureSize(u_depth, 0));
  vec2 uv = gl_FragCoord.xy / size;
  vec3 point = scene_point(uv);
  o_openness = vec4(1.0);
  if (point.z > 6000.0) return;
  vec3 normal = normalize(cross(surface_step(point, uv, vec2(0.0, 1.0) / size),
                                surface_step(point, uv, vec2(1.0, 0.0) / size)));
  float radius = min(0.06 * point.z, 2.2 + 0.008 * point.z);  // metres
  vec2 reach = 0.5 * radius / (point.z * vec2(frame.half_width, frame.half_height));
  ivec2 in_block = ivec2(gl_FragCoord.xy) & 3;
  float phase = fract(float(in_block.x * 4 + in_block.y * 5) / 16.0 + frame.dither_phase);

  float hidden = 0.0;
  for (int i = 0; i < TAPS; ++i) {
    float angle = TAU * phase + GOLDEN_ANGLE * float(i);
    float away = (float(i) + fract(7.0 * phase) + 0.4) / float(TAPS);
    vec2 tap = (floor((uv + vec2(cos(angle), sin(angle)) * away * reach) * size) + 0.5) / size;
    vec3 offset = scene_point(tap) - point;
    float gap = length(offset) + 1e-4;
    hidden += saturate(dot(offset, normal) / gap - 0.15) * ease(2.2 * radius, 0.8 * radius, gap);
  }
  o_openness = vec4(saturate(1.0 - 2.0 * hidden / float(TAPS) * ease(6000.0, 3000.0, point.z)));
}
