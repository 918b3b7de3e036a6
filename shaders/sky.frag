#include "light.glsl"

in vec2 v_screen;
out vec4 o_colour;

void main() {
  vec3 ray = normalize(frame.forward.xyz + frame.right.xyz * frame.right.w * v_screen.x + frame.up.xyz * frame.up.w * v_screen.y);
  vec3 colour = sky(ray);

  vec2 overhead = ray.xz / (abs(ray.y) + 0.12);
  vec4 clouds = noise(overhead + vec2(3.1, 1.7), 16.0);
  float cover = ease(0.08, 0.7, clouds.x + 0.18 * clouds.z) * ease(0.01, 0.2, ray.y);
  vec3 cloud = 0.45 * frame.horizon.rgb + frame.sun_colour.rgb * (0.36 - 0.2 * ease(0.35, 0.9, clouds.x));
  colour = mix(colour, cloud, 0.85 * cover);
  colour += frame.sun_colour.rgb * 6.0 * ease(0.99985, 0.99995, dot(ray, frame.sun.xyz)) * (1.0 - cover);

  // Under the horizon, a quiet backdrop for the cut block.
  colour = mix(colour, frame.horizon.rgb * vec3(0.2, 0.21, 0.23), ease(0.03, -0.8, ray.y) * (1.0 - frame.zenith.w));
  float grain = random4(ivec2(gl_FragCoord.xy)).x - 0.5;  // against banding
  o_colour = vec4(to_screen(colour) + grain / 255.0, 1.0);
}
