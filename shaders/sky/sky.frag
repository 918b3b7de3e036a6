// The sky, with one layer of clouds and the sun's disc.
#include "common/light.glsl"

const vec3 BACKDROP_TINT = vec3(0.2, 0.21, 0.23);
const float SUN_OUTER_COSINE = 0.99985, SUN_INNER_COSINE = 0.99995;  // 1 and 0.6 degrees

in vec2 v_screen;
out vec4 o_colour;

void main() {
  vec3 across = frame.right * frame.half_width * v_screen.x;
  vec3 upward = frame.up * frame.half_height * v_screen.y;
  vec3 ray = normalize(frame.forward + across + upward);
  vec3 colour = sky(ray);

  vec2 on_cloud_layer = ray.xz / (abs(ray.y) + 0.12);
  vec4 clouds = noise(on_cloud_layer + vec2(3.1, 1.7), 16.0);
  float cloud_cover = ease(0.08, 0.7, clouds.x + 0.18 * clouds.z) * ease(0.01, 0.2, ray.y);
  float cloud_sunlight = 0.36 - 0.2 * ease(0.35, 0.9, clouds.x);  // thick clouds are darker
  vec3 cloud_colour = 0.45 * frame.horizon_colour + frame.sun_colour * cloud_sunlight;
  colour = mix(colour, cloud_colour, 0.85 * cloud_cover);
  float sun_disc = ease(SUN_OUTER_COSINE, SUN_INNER_COSINE, dot(ray, frame.to_sun));
  colour += frame.sun_colour * 6.0 * sun_disc * (1.0 - cloud_cover);

  // A map that ends in walls stands before a plain backdrop.
  float backdrop = frame.fills_horizon ? 0.0 : ease(0.03, -0.8, ray.y);
  colour = mix(colour, frame.horizon_colour * BACKDROP_TINT, backdrop);
  float grain = random4(ivec2(gl_FragCoord.xy)).x - 0.5;  // hides banding
  o_colour = vec4(tone_map(colour) + grain / 255.0, 1.0);
}
