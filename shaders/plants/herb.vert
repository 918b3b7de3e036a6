// Scatters billboards of tall plants: reeds in shallow fresh water, ferns under trees, and tussocks
// in long grass and along the margins of roads, fields and streams.
#include "plants/scatter.glsl"

const float BLOCK_SIZE = 16.0;  // metres

float reed_density(Spot spot) {
  Lighting ground = lighting_at(spot.coord, 0.0);
  vec3 bank = mean_colour(weights_at(spot.coord, 0.0));
  float fertile = ease(1.15, 0.95, bank.r / (bank.g + 1e-3)) * ease(0.25, 0.15, bank.b);
  float at_the_edge = ease(-0.55, -0.15, spot.water_depth) * ease(0.35, 0.1, spot.water_depth);
  return fertile * at_the_edge * ease(0.9, 0.97, ground.normal.y) *
         step(frame.sea_level + 0.8, spot.foot.y) *
         ease(0.0, 0.25, spot.mottle.medium.z + 0.4 * spot.mottle.fine.x);
}

float fern_density(Spot spot) {
  return 0.8 * ease(0.15, 0.5, spot.cover.canopy) * ease(0.0, 0.1, spot.cover.grass) *
         ease(-0.15, 0.3, spot.mottle.medium.z + spot.mottle.fine.y);
}

float tussock_density(Spot spot) {
  float by_road = ease(2.5, 1.0, spot.past_road);
  float by_field = ease(2.4, 1.2, abs(spot.parcel.depth + 0.5 * HEADLAND_WIDTH));
  float by_water = ease(-1.4, -0.5, spot.water_depth);
  float open = spot.parcel.depth > 0.0
                   ? 0.0
                   : 0.75 * rankness(spot.mottle) * ease(-0.2, 0.3, spot.mottle.fine.x) + 0.02;
  return ease(0.1, 0.6, spot.cover.grass) *
         max(open, max(by_field, max(by_road, by_water)) * (0.55 + 0.7 * spot.mottle.fine.y));
}

void main() {
  Spot spot = this_spot(BLOCK_SIZE);
  bool is_dry = spot.water_depth < -0.15;
  int kind = spot.chance.x < reed_density(spot)                ? REED
             : is_dry && spot.chance.y < fern_density(spot)    ? FERN
             : is_dry && spot.chance.z < tussock_density(spot) ? TUSSOCK
                                                               : GRASS;
  vec2 size = kind == REED ? vec2(2.3, 1.9) : kind == FERN ? vec2(1.7, 1.05) : vec2(1.35, 0.85);
  if (kind == GRASS || spot.past_road < 0.5) size.y = 0.0;
  vec3 tint =
      kind == TUSSOCK ? turf_dye(spot, false) : 1.0 + (spot.variant - 0.5) * vec3(0.6, 0.3, 0.1);
  stand_billboard(spot, kind, size * (0.65 + 0.6 * spot.size), tint);
}
