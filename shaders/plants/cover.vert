// Grass tufts, flowers and rocks. Each cell of a square block holds at most one, which the density
// maps choose.
#include "common/shadow.glsl"
#include "plants/plant.glsl"
#include "terrain/crops.glsl"

const float BLOCK_SIZE = 4.0;  // metres
const int BLOCK_CELLS = 12;    // along each side
const int GRASS = 0, FLOWER = 1, ROCK = 2;  // the numbers of their sprites
const float WATER_CLEARANCE = 0.15;         // metres above the water

layout(location = 0) in vec4 a_block;

void main() {
  vec2 block_corner = a_block.xy;  // north-west
  float cover_range = a_block.z;   // metres from the eye
  ivec2 in_block = ivec2(quad_index() % BLOCK_CELLS, quad_index() / BLOCK_CELLS);
  ivec2 cell = ivec2(round(block_corner / BLOCK_SIZE)) * BLOCK_CELLS + in_block;
  ivec2 seed = cell & 8191;  // repeats within the anchor's step
  vec4 random = random4(seed);
  vec2 jitter = random.xy;
  float size = random.z, variant = random.w;
  vec4 chance = random4(seed + 9001);  // x, y and z are tested against the densities
  float persistence = chance.w;        // staggers where plants end, by roads and with distance

  vec2 place = (vec2(cell) + jitter) * BLOCK_SIZE / float(BLOCK_CELLS);
  SheetCoord coord = locate(place);
  vec3 foot = vec3(place.x, surface_at(coord), place.y);
  Cover cover = cover_at(coord);
  Features features = features_at(coord);
  int kind = chance.x < 0.1 * cover.rocks ? ROCK : chance.y < 0.35 * cover.flowers ? FLOWER : GRASS;
  bool chosen = kind != GRASS || chance.z < cover.grass;
  bool dry = features.water_depth < -WATER_CLEARANCE;
  Way way = way_at(coord);
  float past_edge = min(distance_to_road(features, coord) - way.half_width, -way.yard);
  bool off_road = past_edge > (0.2 + 0.7 * way.paving) * persistence;
  bool on_map = place == clamp(place, frame.map_low, frame.map_high);

  vec4 medium_noise = noise(place, MEDIUM_PERIOD);
  float height = kind == ROCK ? 0.15 + 0.9 * pow(size, 4.0)
                              : (0.26 + 0.24 * size) * (1.0 + 0.5 * medium_noise.z);
  Parcel parcel = parcel_at(coord);
  bool is_crop = parcel.depth > 0.0 && is_tilled(parcel) && riser_at(parcel, foot.y, 0.0) < 0.5;
  if (is_crop) {  // tufts stand for the crop's own plants, in its rows
    vec2 planting = planting_of(parcel);
    float row = sin(TAU * (across_rows(parcel, foot) + 1.2 * medium_noise.x) / planting.x);
    kind = GRASS;
    chosen = parcel.crop != FALLOW && row > 1.9 - 3.0 * planting.y;
    height = (parcel.crop == VINEYARD ? 1.5 : planting.y < 1.0 ? 0.4 : 0.9) * (0.85 + 0.3 * size);
  } else if (parcel.depth > 0.0 && kind == GRASS) {
    height *= parcel.crop == MEADOW ? 1.35 : 0.55;
  }
  float range = cover_range * (0.45 + 0.55 * persistence);
  float fade = ease(1.0, 0.75, distance(foot, frame.eye) / range);
  height *= chosen && dry && off_road && on_map ? fade : 0.0;

  // The billboard leans only part of the way toward an eye above it.
  vec3 facing = normalize((frame.eye - foot) * vec3(1.0, 0.35, 1.0));
  vec3 right = normalize(vec3(facing.z, 0.0, -facing.x) + 1e-4);
  mat3 axes = mat3(variant < 0.5 ? right : -right, cross(facing, right), facing);
  vec2 stretch = vec2(kind == GRASS ? 1.5 : 1.0, 1.0);
  vec2 offset = (quad_corner() * 0.5 * SPRITE_SPAN + vec2(0.0, 0.5)) * stretch * height;
  gl_Position = frame.view_projection * vec4(foot + axes * vec3(offset, 0.0), 1.0);
  v_uv = sprite_uv(float(kind));

  vec3 tint = vec3(1.0);
  if (kind == GRASS) {
    vec3 turf = mean_colour(weights_at(coord, 0.0));
    turf = with_patches(turf, noise(place, BROAD_PERIOD), medium_noise);
    if (parcel.depth > 0.0 && (is_crop || !is_tilled(parcel))) turf = growth_colour(parcel, turf);
    tint = 2.2 * turf * (1.0 + (variant - 0.4) * vec3(0.5, 0.25, 0.2));
  }
  Lighting ground = lighting_at(coord, 0.0);
  float sunlight = land_light(coord, foot.y + 0.3) * object_light(foot, ground.normal, variant);
  light_plant(tint, axes, sunlight, ground.sky_view, foot);
  // Grass and flowers are lit by the ground's slope, so that they are as bright as the turf.
  if (kind != ROCK) v_to_sun = vec3(0.0, 0.0, 1.4 * dot(ground.normal, frame.to_sun) - 0.35);
}
