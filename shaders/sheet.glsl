// The land as textures. Sheets are nested from fine to coarse; a bounded map has one.
#include "frame.glsl"

uniform sampler2DArray u_surface;
uniform sampler2DArray u_features;
uniform sampler2DArray u_lighting;
uniform sampler2DArray u_field;
uniform sampler2DArray u_weights_a;
uniform sampler2DArray u_weights_b;
uniform sampler2DArray u_cover;
uniform sampler2DArray u_land_shadow;

struct Spot {
  vec2 cell;
  vec3 uv;
  float spacing;
};

// How far toward a sheet's rim a place lies: 0 over most of it, 1 on the rim, and more beyond.
float rim_of(int sheet, vec2 place) {
  vec2 span = frame.sheets[sheet].z * vec2(textureSize(u_surface, 0).xy - 1);
  vec2 off = abs((place - frame.sheets[sheet].xy) / span - 0.5);
  return max(max(off.x, off.y) - 0.42, 0.0) / 0.08;
}

// On the finest sheet whose rim is no nearer than `lot`, from 0 to 1.
Spot spot_at(vec2 place, float lot) {
  vec2 size = vec2(textureSize(u_surface, 0).xy);
  int sheet = 0;
  while (sheet + 1 < int(frame.map.w) && rim_of(sheet, place) > lot) ++sheet;
  vec3 corner = frame.sheets[sheet].xyz;
  vec2 cell = clamp((place - corner.xy) / corner.z, vec2(0.0), size - 1.0);
  return Spot(cell, vec3((cell + 0.5) / size, sheet), corner.z);
}

Spot spot_at(vec2 place) { return spot_at(place, 0.5); }

// The height of the finest mesh, whose cells are split from north-west to south-east.
float surface_at(Spot spot) {
  ivec2 first = min(ivec2(spot.cell), textureSize(u_surface, 0).xy - 2);
  vec2 inside = spot.cell - vec2(first);
  ivec2 corner = inside.x > inside.y ? ivec2(1, 0) : ivec2(0, 1);
  float a = texelFetch(u_surface, ivec3(first, spot.uv.z), 0).r;
  float b = texelFetch(u_surface, ivec3(first + corner, spot.uv.z), 0).r;
  float c = texelFetch(u_surface, ivec3(first + 1, spot.uv.z), 0).r;
  return a + (b - a) * max(inside.x, inside.y) + (c - b) * min(inside.x, inside.y);
}

// The same, passing smoothly from each sheet to the next.
float surface_at(vec2 place) {
  Spot spot = spot_at(place, 1.0);
  float height = surface_at(spot);
  float rim = frame.map.w > 1.5 ? min(rim_of(int(spot.uv.z), place), 1.0) : 0.0;
  if (rim > 0.0) height = mix(height, surface_at(spot_at(place, 0.0)), rim);
  return height;
}

// Metres: the offset to the nearest road, the distance to it, and the water's depth.
vec4 features_at(Spot spot) { return (textureLod(u_features, spot.uv, 0.0) * 2.0 - 1.0) * 64.0; }

// The offset is exact beside a road, but also passes through zero midway between two roads,
// which the coarser distance rules out.
float road_distance(vec4 features, Spot spot) {
  return max(length(features.xy), features.z - 0.55 * spot.spacing);
}

// The normal, and the share of the sky that is seen.
vec4 lighting_at(Spot spot, float lod) {
  vec3 texel = textureLod(u_lighting, spot.uv, lod).xyz;
  vec2 tilt = texel.xy * 2.0 - 1.0;
  return vec4(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.002)), tilt.y, texel.z);
}

// The layers' mean colours, by weight.
vec3 mean_colour(vec4 a, vec4 b) {
  vec3 colour = vec3(0.0);
  for (int i = 0; i < 4; ++i) {
    colour += frame.layer_means[i].rgb * a[i] + frame.layer_means[i + 4].rgb * b[i];
  }
  return colour;
}

// How much of the sun the land lets through to a point at `height`.
float land_light(Spot spot, float height) {
  vec2 size = vec2(textureSize(u_land_shadow, 0).xy);
  vec2 share = spot.cell / vec2(textureSize(u_surface, 0).xy - 1);
  float shadow = textureLod(u_land_shadow, vec3((share * (size - 1.0) + 0.5) / size, spot.uv.z), 0.0).r;
  float softness = spot.spacing * (0.35 + frame.sun.y);
  return ease(-1.6 * softness, 0.1 * softness, height - shadow);
}

// Patches of lusher and drier growth, from fields down to tussocks.
vec3 patchiness(vec3 colour, vec4 broad, vec4 middle) {
  float green = saturate(4.0 * (colour.g - colour.b) / (colour.g + 0.01) - 1.0) * step(colour.r, 1.15 * colour.g);
  float dry = 0.55 * broad.x + 0.4 * middle.y + 0.2 * broad.z;
  float rushes = ease(0.1, 0.45, middle.w + 0.6 * broad.w - 0.3 * dry);
  return colour * (1.0 + green * (dry * vec3(0.5, 0.16, 0.18) - rushes * vec3(0.24, 0.17, 0.1))) * (1.0 + 0.11 * broad.y + 0.1 * middle.x + 0.07 * middle.z);
}
