// Grass tufts, flowers and rocks, scattered over a block by the density maps.
#include "plant.glsl"
#include "shadow.glsl"

const float BLOCK = 4.0;  // metres
const int ACROSS = 12;

layout(location = 0) in vec4 a_block;  // north-west corner, range

void main() {
  int quad = gl_VertexID >> 2;
  ivec2 cell = ivec2(round(a_block.xy / BLOCK)) * ACROSS + ivec2(quad % ACROSS, quad / ACROSS);
  vec4 random = random4(cell & 8191);
  vec4 lots = random4((cell & 8191) + 9001);
  vec2 place = (vec2(cell) + random.xy) * BLOCK / float(ACROSS);
  Spot spot = spot_at(place);
  vec3 foot = vec3(place.x, surface_at(spot), place.y);

  vec3 density = textureLod(u_cover, spot.uv, 0.0).rgb;
  vec4 features = features_at(spot);
  int kind = lots.x < 0.1 * density.b ? 2 : lots.y < 0.35 * density.g ? 1 : 0;
  bool present = (kind > 0 || lots.z < density.r) && features.w < -0.15 &&
                 road_distance(features, spot) > frame.map.z + 0.9 * lots.w &&
                 place == clamp(place, frame.map_box.xy, frame.map_box.zw);
  float fade = ease(1.0, 0.75, distance(foot, frame.eye.xyz) / (a_block.z * (0.45 + 0.55 * lots.w)));
  vec4 middle = noise(place, 512.0);
  float height = kind == 2 ? 0.15 + 0.9 * pow(random.z, 4.0) : (0.26 + 0.24 * random.z) * (1.0 + 0.5 * middle.z);
  height *= present ? fade : 0.0;

  vec3 facing = normalize((frame.eye.xyz - foot) * vec3(1.0, 0.35, 1.0));
  vec3 right = normalize(vec3(facing.z, 0.0, -facing.x) + 1e-4);
  mat3 axes = mat3(random.w < 0.5 ? right : -right, cross(facing, right), facing);
  vec2 corner = quad_corner();
  vec3 position = foot + axes * vec3((corner * 0.5 * SPRITE_SPAN + vec2(0.0, 0.5)) * vec2(kind == 0 ? 1.5 : 1.0, 1.0) * height, 0.0);
  gl_Position = frame.view_projection * vec4(position, 1.0);
  v_uv = vec3(0.5 + corner * vec2(0.5, -0.5), kind);

  vec3 tint = vec3(1.0);
  vec4 ground = lighting_at(spot, 0.0);
  if (kind == 0) {
    vec3 soil = mean_colour(textureLod(u_weights_a, spot.uv, 0.0), textureLod(u_weights_b, spot.uv, 0.0));
    tint = 2.2 * patchiness(soil, noise(place, 4096.0), middle) * (1.0 + (random.w - 0.4) * vec3(0.5, 0.25, 0.2));
  }
  float sunlight = land_light(spot, foot.y + 0.3) * object_light(foot, ground.xyz, random.w);
  light_plant(tint, axes, sunlight, ground.w, foot);
  if (kind < 2) v_sun = vec3(0.0, 0.0, 1.4 * dot(ground.xyz, frame.sun.xyz) - 0.35);  // as bright as the turf
}
