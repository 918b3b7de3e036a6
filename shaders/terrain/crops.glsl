// Decodes the farmland texture, and gives the colours and rows of crops.
#include "common/clipmap.glsl"

// These must match `Crop` and `Fence` in src/populate/settlement/farmland/parcel.h.
const int NO_CROP = 0, PASTURE = 1, MEADOW = 2, WHEAT = 3, BARLEY = 4, FALLOW = 5, ROOTS = 6,
          FLAX = 7, ORCHARD = 8, VINEYARD = 9, GARDEN = 10;
const int HEDGE = 1, WALL = 2;
const float HEADLAND_WIDTH = 2.6, TERRACE_RISE = 3.2;  // metres

const vec3 TILTH_COLOUR = vec3(0.17, 0.12, 0.072);

uniform sampler2DArray u_crops;

struct Parcel {
  int crop;
  int fence;
  bool terraced;
  vec2 furrows;  // the furrows' unit direction
  float tone;    // colour variation, from 0 to 1
  float depth;   // metres inside its outline; negative outside
};

// The field at a position. Each texel holds its nearest field and the signed distance into that
// field. Mirrored across the headland (the strip between fields), the same distance says how far
// the texel lies outside a neighbouring field. So each field's distance is interpolated separately,
// and its edge stays sharp between texels.
Parcel parcel_at(ClipmapCoord coord) {
  const float REACH = 2.0;  // samples; as in src/populate/ground/crops.h
  ivec2 first = min(ivec2(coord.cell), textureSize(u_crops, 0).xy - 2);
  vec2 inside = coord.cell - vec2(first);
  vec4 weights = vec4(1.0 - inside.x, inside.x, 1.0 - inside.x, inside.x) *
                 vec4(1.0 - inside.y, 1.0 - inside.y, inside.y, inside.y);
  vec4 texels[4];
  vec4 depths;
  for (int i = 0; i < 4; ++i) {
    texels[i] = texelFetch(u_crops, ivec3(first + ivec2(i & 1, i >> 1), coord.level), 0);
    depths[i] = (texels[i].a - 0.5) * 2.0 * REACH * coord.spacing;
  }
  vec4 best = vec4(0.0, 0.0, 0.0, -1e3);
  for (int i = 0; i < 4; ++i) {
    float depth = 0.0;
    for (int k = 0; k < 4; ++k) {
      float outside = -abs(depths[k] + HEADLAND_WIDTH);
      depth += weights[k] * (texels[k].rgb == texels[i].rgb ? depths[k] : outside);
    }
    if (depth > best.a) best = vec4(texels[i].rgb, depth);
  }
  int kind = int(best.r * 255.0 + 0.5);
  float angle = best.g * 255.0 / 512.0 * TAU;
  return Parcel(kind & 15, kind >> 5, (kind & 16) != 0, vec2(cos(angle), sin(angle)), best.b,
                best.a);
}

bool is_tilled(Parcel parcel) { return parcel.crop > MEADOW && parcel.crop != ORCHARD; }

// The colour of a crop's leaves and ears. `turf` is the colour of the ground without the crop.
vec3 growth_colour(Parcel parcel, vec3 turf) {
  float tone = parcel.tone;
  if (parcel.crop == WHEAT) return mix(vec3(0.36, 0.28, 0.075), vec3(0.47, 0.335, 0.115), tone);
  if (parcel.crop == BARLEY) return mix(vec3(0.19, 0.25, 0.06), vec3(0.39, 0.345, 0.14), tone);
  if (parcel.crop == FALLOW) return TILTH_COLOUR * mix(vec3(0.8), vec3(1.45, 1.5, 1.6), tone);
  if (parcel.crop == FLAX) return tone > 0.5 ? vec3(0.15, 0.2, 0.135) : vec3(0.36, 0.34, 0.06);
  if (parcel.crop == MEADOW) return turf * mix(vec3(1.15, 1.12, 1.0), vec3(1.75, 1.35, 1.5), tone);
  if (!is_tilled(parcel)) return turf * mix(vec3(0.7, 0.86, 0.8), vec3(1.12, 1.1, 0.95), tone);
  return mix(vec3(0.07, 0.12, 0.035), vec3(0.125, 0.17, 0.048), tone);
}

// Returns the metres between a crop's rows (x), and the share of the ground that it covers (y).
vec2 planting_of(Parcel parcel) {
  if (parcel.crop == VINEYARD) return vec2(2.2, 0.58);
  if (parcel.crop == GARDEN) return vec2(1.3, 0.55);
  if (parcel.crop == ROOTS) return vec2(1.0, 0.72);
  return vec2(0.8, 1.0);
}

// A position's coordinate across the rows, in metres. On terraces the rows follow the contours.
float across_rows(Parcel parcel, vec3 position) {
  const float RUN_PER_RISE = 5.0;
  return parcel.terraced ? position.y * RUN_PER_RISE
                         : dot(position.xz, vec2(-parcel.furrows.y, parcel.furrows.x));
}

// 0 on the tread of a terrace, and 1 on the bank between two.
float riser_at(Parcel parcel, float height, float blur) {
  float off_bank = abs(fract(height / TERRACE_RISE) - 0.5);
  return parcel.terraced ? ease(0.145 + blur, 0.135 - blur, off_bank) : 0.0;
}
