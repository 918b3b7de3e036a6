// The uniform blocks that all shaders share. Positions are metres from a floating origin near the
// camera, the anchor, with x east, y up and z south. Colours are linear. FrameUniforms and
// LandUniforms in src/viewer/render/uniforms.h must have the same members in the same order.

// The placement of one clipmap level; see clipmap.glsl.
struct LevelPlacement {
  vec2 corner;    // north-west
  float spacing;  // metres between samples
  float unsettled;  // the weight of its morph offset, which falls from 1 to 0
};

struct Layer {
  vec3 mean_colour;  // of the tinted texture
  float rockiness;   // 1 for rock, 0 for soil
  vec3 tint;
  float frequency;   // repeats of the texture per metre
};

struct Species {
  vec3 tint;
  float height;  // metres
};

const int MAX_LEVELS = 9, MAX_LAYERS = 16, MAX_SPECIES = 16;
const int WIDE_SHADOW = 0, NEAR_SHADOW = 1;  // indices of the two shadow maps
const int MODE_SHADED = 0, MODE_CLAY = 1, MODE_HEIGHT = 2, MODE_SLOPE = 3, MODE_LAYERS = 4,
          MODE_WIREFRAME = 5;

layout(std140) uniform Frame {
  mat4 view_projection;
  mat4 shadow_matrices[2];

  vec3 eye;
  float eye_altitude;  // metres above the ground
  vec3 right;
  float half_width;    // the tangent of half the horizontal field of view
  vec3 up;
  float half_height;   // the tangent of half the vertical field of view
  vec3 forward;
  int view_mode;       // a MODE_ constant; higher values show u_field

  vec3 to_sun;
  float exposure;         // multiplies light before tone mapping
  vec3 sun_colour;        // see `Daylight` in src/viewer/render/light/atmosphere.h for the colours
  float haze_density;     // per metre, at height 0
  vec3 cloud_sun_colour;
  float cloud_cover;      // 0 to 1
  vec3 skylight;
  float mist_density;     // per metre, on a valley's floor
  vec3 sunward_light;
  float dither_phase;     // 0 to 1, different for each accumulated frame

  vec2 map_low;      // the north-west corner
  vec2 map_high;     // the south-east corner
  vec2 land_centre;
  float land_range;  // metres from that centre at which haze hides all land
  bool is_slab;      // whether the map is shown as a cut block, with side walls
  vec3 rock_colour;
  float relief;      // metres

  vec2 downwind;
  vec2 cloud_offset;  // metres added to a position to look up the cloud pattern
  float wind;         // 0 to 1
  float time;         // seconds
  float sea_level;    // metres
  float near_plane;   // metres

  float lod_range;    // a terrain node is drawn out to this many times its own width
  float mesh_range;   // metres from the eye to the last tree that is a mesh
  float pixel_share;  // an output pixel's width in rendered pixels; under 1 if interleaved
  int multisamples;   // MSAA samples; 0 for none

  vec2 shadow_texel_sizes;  // metres, for each shadow map
  float shadow_texel_uv;    // a texel's share of a shadow map's width
  int shadow_map_count;     // 1 when the eye is too far away for the near map

  float billboard_range;  // metres from the eye to the last tree that the quality allows
  float cloud_shade;      // the share of the sunlight that a cloud stops
  vec2 period;            // metres after which a wrapped map repeats; 0 on an axis that does not

  Layer layers[MAX_LAYERS];
  Species species[MAX_SPECIES];
  vec4 variations[MAX_LAYERS / 4];  // the strength of each layer's macro-scale texture
  vec4 stretches[MAX_LAYERS / 4];   // each texture's repeats down its picture, over those across
} frame;

// The land that is being drawn: the world's own, or the surroundings of a bounded map.
layout(std140) uniform Land {
  vec2 low;
  vec2 high;
  float tree_range;  // metres to the last tree: from the eye or, in the surroundings, the map
  int level_count;
  bool is_surroundings;
  bool is_settling;  // whether any level is still morphing
  LevelPlacement levels[MAX_LEVELS];
} land;

// The copy of a place in a wrapped map that is nearest to `middle`.
vec2 nearest_copy(vec2 place, vec2 middle) {
#if WRAPS
  return place - frame.period * round((place - middle) / max(frame.period, 1e-3));
#else
  return place;
#endif
}
