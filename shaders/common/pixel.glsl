// Properties of the pixel being shaded. Only fragment shaders may include this.
#include "common/frame.glsl"

// Interleaved gradient noise from 0 to 1. It differs between neighbouring pixels, and between the
// accumulated frames of a picture.
float dither() {
  float gradient = fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)));
  return fract(52.9829189 * gradient + frame.dither_phase);
}

// The pixel's footprint: the width in metres of the surface that it covers. Favouring its shorter
// side keeps textures sharp at grazing angles.
float pixel_footprint(vec3 position) {
  vec2 sides = vec2(length(dFdx(position)), length(dFdy(position)));
  return mix(min(sides.x, sides.y), max(sides.x, sides.y), 0.2) * frame.pixel_share;
}
