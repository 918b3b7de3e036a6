// A billboard that faces the eye, or the sun, and shows the baked view nearest to that angle.
#include "plants/plant.glsl"

const float STAND_PERIOD = 2048.0;  // metres; of the noise that tints whole stands

uniform samplerBuffer u_trees;
uniform vec3 u_origin;    // of the trees' positions
uniform bool u_from_sun;  // set while a shadow map is drawn

layout(location = 0) in vec4 a_batch;

struct Batch {
  int first_tree;
  int tree_count;
  float widening;  // makes up for the trees that a distant forest leaves out
};

struct Tree {
  vec3 foot;
  int species;
  float width_scale;
  float height_scale;
  float rotation;  // turns, from 0 to 1
  float random;    // from 0 to 1
};

// Unpacks `TreeData::texels` of src/render/scene_data.h.
Tree fetch_tree(int index) {
  vec4 a = texelFetch(u_trees, 2 * index), b = texelFetch(u_trees, 2 * index + 1);
  return Tree(u_origin + a.xyz, int(a.w), b.x, b.y, b.z, b.w);
}

// The billboard's right, up and facing directions. The tree's rotation mirrors it, and also spins
// it when it is seen from above.
mat3 billboard_axes(vec3 centre, float rotation) {
  vec3 facing = u_from_sun ? frame.to_sun : normalize(frame.eye - centre);
  facing = normalize(vec3(facing.x, max(facing.y, 0.0), facing.z));
  vec3 level = vec3(facing.z, 0.0, -facing.x);  // vanishes overhead, where the camera's takes over
  float overhead = u_from_sun ? 0.0 : ease(0.9, 0.99, facing.y);
  vec3 right = normalize(level + frame.right * (overhead + 1e-4));
  vec3 up = normalize(cross(facing, right));
  float spin = TAU * (rotation - 0.5) * ease(0.93, 1.0, facing.y);
  mat3 axes = mat3(right * cos(spin) + up * sin(spin), up * cos(spin) - right * sin(spin), facing);
  if (rotation > 0.5) axes[0] = -axes[0];
  return axes;
}

// `steepness` is the sine of the angle from which the tree is seen.
float sprite_of(Tree tree, float steepness) {
  float last_view = float(SPRITE_VIEWS - 1);
  float view = asin(min(steepness, 1.0)) * 4.0 / TAU * last_view;
#if QUALITY < 2
  // Views are not blended, so each tree switches at a slightly different angle.
  view = floor(view + 0.25 + 0.5 * fract(tree.random * 61.0));
#endif
  return float(COVER_SPRITES + SPRITE_VIEWS * tree.species) + min(view, last_view);
}

vec3 tint_of(Tree tree) {
  vec4 stand = noise(tree.foot.xz, STAND_PERIOD);
  float yellowing = fract(tree.random * 173.0) - 0.5 + 0.6 * stand.z;
  float brightness = 0.8 + 0.4 * fract(tree.random * 977.0) + 0.15 * stand.y;
  return frame.species[tree.species].tint * (1.0 + yellowing * vec3(0.42, 0.14, 0.0)) * brightness;
}

void main() {
  Batch batch = Batch(int(a_batch.x), int(a_batch.y), a_batch.z);
  Tree tree = fetch_tree(batch.first_tree + min(quad_index(), batch.tree_count - 1));
  if (frame.sheet_count > 1) tree.foot.y = surface_at(tree.foot.xz);

  // Trees shrink away at the end of their range, and a batch's spare quads have no size.
  float range_share = distance(tree.foot.xz, frame.eye.xz) / frame.tree_range;
  float height = frame.species[tree.species].height * tree.height_scale;
  float fade = ease(1.0, 0.85, range_share + 0.25 * tree.random);
  height *= quad_index() < batch.tree_count ? fade : 0.0;

  vec3 centre = tree.foot + 0.5 * height * UP;
  mat3 axes = billboard_axes(centre, tree.rotation);
  float steepness = axes[2].y;
  vec2 corner = quad_corner();
  float aspect = tree.width_scale / tree.height_scale * batch.widening;
  vec2 half_size = 0.5 * SPRITE_SPAN * height * vec2(aspect, mix(1.0, aspect, steepness));
  gl_Position = frame.view_projection * vec4(centre + axes * vec3(corner * half_size, 0.0), 1.0);
  v_uv = sprite_uv(sprite_of(tree, steepness));

  // In a closed forest the lower branches are in shade, and the canopy is lit as its slope is.
  SheetCoord coord = locate(centre.xz);
  Lighting ground = lighting_at(coord, 1.0);
  float canopy = cover_at(coord).canopy;
  float occlusion = (0.5 - 0.5 * corner.y) * (1.0 - steepness * steepness) * canopy;
  float slope_light = mix(1.0, saturate(0.3 + 1.4 * dot(ground.normal, frame.to_sun)), canopy);
  float sunlight = land_light(coord, centre.y + 0.2 * height) * slope_light;
  sunlight *= 1.0 - 0.85 * occlusion;
  light_plant(tint_of(tree), axes, sunlight, ground.sky_view * (1.0 - 0.5 * occlusion), centre);
}
