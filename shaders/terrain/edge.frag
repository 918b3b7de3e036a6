// The line on the edge of a map, which is blended over the picture. It is paler than forest and
// darker than snow, and has a dark casing that sets it off from sand.
#include "common/frame.glsl"
#include "common/math.glsl"

const float OPACITY = 0.85;
const vec3 TINT = vec3(1.0, 1.15, 1.35);  // cool: in the sun's colour it looks like a road

in float v_across;
out vec4 o_colour;

void main() {
  float aside = abs(v_across);
  vec3 pale = TINT * luminance(0.38 * frame.skylight + 0.21 * frame.sun_colour);
  o_colour = vec4(pale * mix(0.15, 1.0, ease(0.5, 0.1, aside)), OPACITY * ease(1.0, 0.5, aside));
}
