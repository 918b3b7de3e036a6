// For fragment shaders only.
#include "frame.glsl"

// From 0 to 1, different for neighbouring pixels and for each frame that refines a picture.
float dither() {
  return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))) + frame.settings.w);
}
