// Paints the fields on the ground.
#include "terrain/crops.glsl"
#include "terrain/ground.glsl"
#include "terrain/mottle.glsl"

const vec3 BANK_COLOUR = vec3(0.075, 0.095, 0.04);

// A sine wave from -1 to 1, which fades out before it would alias.
float ripple(float metres, float period, float footprint) {
  return sin(TAU * metres / period) * ease(0.45, 0.12, footprint / period);
}

// Paints the retaining walls of terraces. The heightmap rounds their steps off, so the normals are
// bent as well: level on a tread, and steep on a wall.
Material with_terraces(Material field, Parcel parcel, vec3 position, vec3 normal, float footprint,
                       Mottle mottle) {
  const vec3 STONE_COLOUR = vec3(0.25, 0.205, 0.125);
  float blur = min(0.06 * footprint, 0.3);
  float height = position.y + 0.12 * mottle.fine.x;
  float riser = riser_at(parcel, height, blur);
  // Weeds grow at the foot of a wall, and over parts of its face.
  float up_wall = fract(height / TERRACE_RISE) - 0.5;
  float bare = ease(-0.04 - blur, 0.02 + blur, up_wall + 0.25 * mottle.fine.y);
  vec3 wall = mix(0.7 * BANK_COLOUR, STONE_COLOUR, bare) * (0.5 + field.height + mottle.fine.w);
  field.colour = mix(field.colour, wall, riser);
  field.bump.xz += normal.xz * mix(-0.7, 0.5, riser) * ease(0.3, 0.1, blur);
  return field;
}

// Paints a field's crop, rows, terraces and boundary over `ground`. `plain` is the ground's colour
// before `with_patches`, since farming evens those patches out.
Material with_crop(Material ground, vec3 plain, Parcel parcel, vec3 position, vec3 normal,
                   float footprint, Mottle mottle) {
  const float RIDGE_WIDTH = 7.0;  // metres: the ridge and furrow that ploughing leaves
  float across = across_rows(parcel, position) + 1.2 * mottle.medium.x;
  float along = dot(position.xz, parcel.furrows);
  vec4 streaks = noise(vec2(along / 14.0 + 300.0 * parcel.tone, across), 256.0, footprint);
  vec2 planting = planting_of(parcel);
  float row = ripple(across, planting.x, footprint);
  float ridge = ripple(across, RIDGE_WIDTH * (0.7 + 0.6 * fract(7.0 * parcel.tone)), footprint);

  Material field = ground;
  field.colour = growth_colour(parcel, mix(ground.colour, plain, 0.3));
  if (is_tilled(parcel)) {
    float rows_show = ease(0.45, 0.12, footprint / planting.x);
    float hidden = mix(planting.y, ease(-0.3, 0.3, row + 3.0 * planting.y - 1.6), rows_show);
    field.colour = mix(1.25 * TILTH_COLOUR, field.colour, hidden) * (0.7 + 0.6 * ground.height);
    float furrow = parcel.crop == FALLOW ? 0.22 : 0.07;
    field.colour *= 1.0 + furrow * row + 0.055 * ridge + 0.13 * streaks.z + 0.1 * streaks.x +
                    0.1 * mottle.medium.y + 0.14 * mottle.fine.y + 0.12 * mottle.fine.w;
    field.bump = 0.5 * ground.bump + vec3(-parcel.furrows.y, 0.0, parcel.furrows.x) * furrow * row;
  } else if (parcel.crop == MEADOW) {
    field.colour *= 1.0 + 0.05 * ridge + 0.08 * streaks.z;
  }

  if (parcel.terraced) field = with_terraces(field, parcel, position, normal, footprint, mottle);

  float blur = 0.12 + 0.5 * footprint;
  float sown = ease(-blur, blur, parcel.depth + 0.7 * (ground.height - 0.5));
  // A dark line under each hedge or wall keeps it visible beyond the range of its bushes or mesh.
  float boundary = ease(0.9 + blur, 0.7 - blur, abs(parcel.depth + 0.5 * HEADLAND_WIDTH));
  vec3 colour = mix(ground.colour, field.colour, sown);
  colour = mix(colour, 0.6 * BANK_COLOUR, parcel.fence == HEDGE ? 0.7 * boundary : 0.0);
  colour = mix(colour, BANK_COLOUR, parcel.fence == WALL ? 0.5 * boundary : 0.0);
  return Material(colour, ground.height, mix(ground.bump, field.bump, sown));
}
