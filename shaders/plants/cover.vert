// Scatters billboards of grass tufts, flowers and stones by the density maps, and of crops in
// fields.
#include "plants/scatter.glsl"

const float BLOCK_SIZE = 4.0;        // metres
const float WATER_CLEARANCE = 0.12;  // metres above the water

void main() {
  Spot spot = this_spot(BLOCK_SIZE);
  Parcel parcel = spot.parcel;
  int kind = spot.chance.x < 0.1 * spot.cover.rocks      ? ROCK
             : spot.chance.y < 0.35 * spot.cover.flowers ? FLOWER
                                                         : GRASS;
  bool chosen = kind != GRASS || spot.chance.z < spot.cover.grass;
  float height = kind == ROCK ? 0.15 + 0.9 * pow(spot.size, 4.0)
                              : (0.17 + 0.2 * spot.size) *
                                    (1.0 + 0.6 * spot.mottle.fine.y + 0.9 * rankness(spot.mottle));

  bool is_crop =
      parcel.depth > 0.0 && is_tilled(parcel) && riser_at(parcel, spot.foot.y, 0.0) < 0.5;
  if (is_crop) {  // tufts stand for the crop's own plants, in its rows
    vec2 planting = planting_of(parcel);
    float row =
        sin(TAU * (across_rows(parcel, spot.foot) + 1.2 * spot.mottle.medium.x) / planting.x);
    kind = GRASS;
    chosen = parcel.crop != FALLOW && row > 1.9 - 3.0 * planting.y;
    height = (parcel.crop == VINEYARD ? 1.5
              : planting.y < 1.0      ? 0.4
                                      : 0.9) *
             (0.85 + 0.3 * spot.size);
  } else if (parcel.depth > 0.0 && kind == GRASS) {
    height *= parcel.crop == MEADOW ? 1.5 : 0.65;
  }
  chosen = chosen && spot.water_depth < -WATER_CLEARANCE && spot.past_road > 0.2 * spot.persistence;

  vec3 tint = kind == GRASS ? turf_dye(spot, parcel.depth > 0.0 && (is_crop || !is_tilled(parcel)))
              : kind == ROCK ? frame.rock_colour / luminance(frame.rock_colour)
                             : vec3(1.0);
  float width = kind == GRASS ? 0.25 + height : height;
  stand_billboard(spot, kind, vec2(width, chosen ? height : 0.0), tint);
}
