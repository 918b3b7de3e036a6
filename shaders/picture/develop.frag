// Post-processing: applies ambient occlusion, exposure and tone mapping to the scene's linear
// light.
#include "common/math.glsl"
#include "common/pixel.glsl"

uniform sampler2D u_picture;
uniform sampler2D u_occlusion;

in vec2 v_screen;
out vec4 o_colour;

// The unoccluded share of ambient light, averaged over 4 x 4 pixels with four bilinear taps.
float openness() {
  vec2 pixel = 1.0 / vec2(textureSize(u_occlusion, 0));
  float sum = 0.0;
  for (int i = 0; i < 4; ++i) {
    sum +=
        textureLod(u_occlusion, (gl_FragCoord.xy + 2.0 * vec2(i & 1, i >> 1) - 0.5) * pixel, 0.0).r;
  }
  return sum / 4.0;
}

// A filmic tone curve, followed by the gamma encoding that `to_linear` undoes. As in film, each
// channel also exposes the others a little, so that the brightest light turns white.
vec3 tone_map(vec3 light) {
  vec3 x = mix(light, vec3(luminance(light)), 0.02);
  return sqrt(x * (x * 2.1 + 0.42) / (x * (x * 2.06 + 0.95) + 0.62));
}

void main() {
  vec4 light = texelFetch(u_picture, ivec2(gl_FragCoord.xy), 0);
#if QUALITY > 0
  light.rgb *= mix(1.0, openness(), light.a);
#endif
  float grain = (dither() - 0.5) / 255.0;  // hides banding
  o_colour = vec4(tone_map(max(light.rgb, 0.0) * frame.exposure) + grain, 1.0);
}
