// The line on the edge of a map, which is blended over the picture. It is pale with a dark casing,
// so that it shows on forest and on snow.
#include "common/frame.glsl"
#include "common/math.glsl"

const float OPACITY = 0.4;  // along its middle

in float v_across;
out vec4 o_colour;

void main() {
  float aside = abs(v_across);
  vec3 pale = 0.8 * frame.skylight + 0.45 * frame.sun_colour;
  o_colour = vec4(pale * ease(0.5, 0.1, aside), OPACITY * ease(1.0, 0.5, aside));
}
