#include "light.glsl"
#include "road.glsl"
#include "shadow.glsl"

const int STONE = 0, ROOF = 1, PLAIN = 2, PAVING = 3;

in vec3 v_position;
in vec3 v_local;
flat in vec3 v_normal;
flat in vec4 v_material;
out vec4 o_colour;

// Staggered courses of blocks, each with its own shade, that fade out when smaller than a pixel.
float courses(vec2 place, vec2 block, float footprint) {
  vec2 grid = place / block;
  grid.x += 0.5 * floor(grid.y) + 0.3 * random4(ivec2(0, floor(grid.y))).y;
  vec2 to_joint = (0.5 - abs(fract(grid) - 0.5)) * block;
  float face = ease(0.0, 0.04 + footprint, min(to_joint.x, to_joint.y));
  float shade = 0.84 + 0.36 * random4(ivec2(floor(grid))).x;
  return mix(mix(0.62, 1.05, face), 0.95, ease(0.1, 0.4, footprint / block.y)) * mix(shade, 1.0, ease(0.5, 1.5, footprint / block.y));
}

void main() {
  float footprint = length(fwidth(v_local)) * 0.5;
  int finish = int(v_material.a + 0.5);
  vec3 normal = v_normal;
  bool upright = abs(normal.y) < 0.9;
  vec2 place = upright ? vec2(dot(v_local.xz, normalize(vec2(-normal.z, normal.x))), v_local.y) : v_local.xz;
  vec4 stains = noise(place * vec2(1.0, 0.25), 32.0, footprint);
  vec4 mottle = noise(place, 64.0, footprint);

  vec3 colour = v_material.rgb * 0.8 * (1.0 + 0.16 * stains.x + 0.14 * mottle.y + 0.1 * mottle.z);
  if (finish == STONE) {
    colour *= courses(place, vec2(1.0, 0.48), footprint);
    colour *= mix(vec3(0.62, 0.68, 0.52), vec3(1.0), ease(-0.5, 3.0, v_local.y + 2.0 * stains.y));  // moss
  } else if (finish == ROOF) {
    colour *= courses(place, vec2(0.4, 0.3), footprint);
  } else if (finish == PAVING) {
    colour *= cobbles(v_position.xz, footprint).colour / vec3(0.27, 0.235, 0.18);
  }

  float sunlight = land_light(spot_at(v_position.xz), v_position.y + 0.5) * object_light(v_position, normal, dither());
  float open = mix(0.75, 1.25, ease(0.0, 12.0, v_local.y));
  o_colour = vec4(through(haze(v_position), lit(colour, normal, sunlight, open)), 1.0);
}
