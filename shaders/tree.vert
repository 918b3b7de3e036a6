// A billboard that faces the eye, or the sun, and shows the baked view nearest to that angle.
#include "plant.glsl"

uniform samplerBuffer u_trees;
uniform vec4 u_origin;  // w: 1 when drawn from the sun

layout(location = 0) in vec4 a_batch;  // first tree, trees, growth

void main() {
  int quad = gl_VertexID >> 2;
  int tree = int(a_batch.x) + min(quad, int(a_batch.y) - 1);
  vec4 foot = texelFetch(u_trees, 2 * tree);
  vec4 own = texelFetch(u_trees, 2 * tree + 1);  // scales, rotation, a random number
  vec4 species = frame.species[int(foot.w)];
  float height = species.w * own.y * (quad < int(a_batch.y) ? 1.0 : 0.0);
  vec3 centre = u_origin.xyz + foot.xyz;
  if (frame.map.w > 1.5) centre.y = surface_at(centre.xz);
  height *= ease(1.0, 0.85, distance(centre.xz, frame.eye.xz) / frame.reach.y + 0.25 * own.w);
  centre.y += 0.5 * height;

  bool from_sun = u_origin.w > 0.5;
  vec3 facing = from_sun ? frame.sun.xyz : normalize(frame.eye.xyz - centre);
  facing = normalize(vec3(facing.x, max(facing.y, 0.0), facing.z));
  vec3 level = vec3(facing.z, 0.0, -facing.x);
  float overhead = from_sun ? 0.0 : ease(0.9, 0.99, facing.y);
  vec3 right = normalize(level + frame.right.xyz * (overhead + 1e-4));
  vec3 up = normalize(cross(facing, right));
  float spin = TAU * (own.z - 0.5) * ease(0.93, 1.0, facing.y);
  mat3 axes = mat3(right * cos(spin) + up * sin(spin), up * cos(spin) - right * sin(spin), facing);
  if (own.z > 0.5) axes[0] = -axes[0];

  vec2 corner = quad_corner();
  float width = own.x / own.y * a_batch.z;
  vec2 size = 0.5 * SPRITE_SPAN * height * vec2(width, mix(1.0, width, facing.y));
  vec3 position = centre + axes * vec3(corner * size, 0.0);
  gl_Position = frame.view_projection * vec4(position, 1.0);

  float view = asin(min(facing.y, 1.0)) * 4.0 / TAU * float(SPRITE_VIEWS - 1);
#if QUALITY < 2
  view = floor(view + 0.25 + 0.5 * fract(own.w * 61.0));
#endif
  v_uv = vec3(0.5 + corner * vec2(0.5, -0.5), float(COVER_SPRITES + SPRITE_VIEWS * int(foot.w)) + min(view, float(SPRITE_VIEWS - 1)));

  // In a closed forest the lower branches are in shade, and the canopy takes the slope's light.
  Spot spot = spot_at(centre.xz);
  vec4 ground = lighting_at(spot, 1.0);
  float closed = textureLod(u_cover, spot.uv, 0.0).a;
  float low = (0.5 - 0.5 * corner.y) * (1.0 - facing.y * facing.y) * closed;
  float slope_light = mix(1.0, saturate(0.3 + 1.4 * dot(ground.xyz, frame.sun.xyz)), closed);
  float sunlight = land_light(spot, centre.y + 0.2 * height) * slope_light * (1.0 - 0.85 * low);
  vec4 stand = noise(centre.xz, 2048.0);
  float turn = fract(own.w * 173.0) - 0.5 + 0.6 * stand.z;
  vec3 tint = species.rgb * (1.0 + turn * vec3(0.42, 0.14, 0.0)) * (0.8 + 0.4 * fract(own.w * 977.0) + 0.15 * stand.y);
  light_plant(tint, axes, sunlight, ground.w * (1.0 - 0.5 * low), centre);
}
