// Places a tree's billboard (impostor). It faces the eye, or the sun in a shadow map, and shows the
// baked view nearest to that elevation.
#include "plants/billboard.glsl"
#include "plants/tree.glsl"

uniform sampler2D u_trees;
uniform vec3 u_origin;    // the origin of the trees' positions
uniform int u_meshed_species;  // a bit for each species that has a mesh
uniform float u_sprite_widths[MAX_SPECIES];  // the share of each sprite's width that is not empty
uniform float u_sprite_spreads[MAX_SPECIES];  // how many times wider each tree is than its sprite
uniform bool u_from_sun;  // set while a shadow map is drawn

layout(location = 0) in vec4 a_batch;

// One instance: a run of trees in u_trees, drawn as one quad each.
struct Batch {
  int first_tree;
  int tree_count;
  float widening;  // a width multiplier that makes up for thinning a distant forest
};

Plant fetch_tree(int index) {
  int width = textureSize(u_trees, 0).x;
  ivec2 texel = ivec2(2 * index & (width - 1), 2 * index / width);  // the width is a power of two
  Plant tree =
      unpack_plant(texelFetch(u_trees, texel, 0), texelFetch(u_trees, texel + ivec2(1, 0), 0));
  tree.foot += u_origin;
  return tree;
}

// The billboard's right, up and facing directions. The tree's rotation mirrors it, and also spins
// it when it is seen from above.
mat3 billboard_axes(vec3 centre, float rotation) {
  vec3 facing = u_from_sun ? frame.to_sun : normalize(frame.eye - centre);
  facing = normalize(vec3(facing.x, max(facing.y, 0.0), facing.z));
  vec3 level = vec3(facing.z, 0.0, -facing.x);  // zero from overhead, where frame.right takes over
  float overhead = u_from_sun ? 0.0 : ease(0.9, 0.99, facing.y);
  vec3 right = normalize(level + frame.right * (overhead + 1e-4));
  vec3 up = normalize(cross(facing, right));
  float spin = TAU * (rotation - 0.5) * ease(0.93, 1.0, facing.y);
  mat3 axes = mat3(right * cos(spin) + up * sin(spin), up * cos(spin) - right * sin(spin), facing);
  if (rotation > 0.5) axes[0] = -axes[0];
  return axes;
}

// The sprite layer for a tree. `steepness` is the sine of the elevation from which it is seen.
float sprite_of(Plant tree, float steepness) {
  float last_view = float(SPRITE_VIEWS - 1);
  float view = asin(min(steepness, 1.0)) * 4.0 / TAU * last_view;
#if QUALITY < 2
  // Views are not blended, so each tree switches at a slightly different angle.
  view = floor(view + 0.25 + 0.5 * fract(tree.random * 61.0));
#endif
  return float(FIRST_TREE + SPRITE_VIEWS * tree.kind) + min(view, last_view);
}

void main() {
  Batch batch = Batch(int(a_batch.x), int(a_batch.y), a_batch.z);
  Plant tree = fetch_tree(batch.first_tree + min(quad_index(), batch.tree_count - 1));
  if (land.level_count > 1) tree.foot.y = surface_at(tree.foot.xz);
  v_faded = !u_from_sun && (u_meshed_species >> tree.kind & 1) != 0 ? mesh_share(tree) : 0.0;

  // Trees shrink away at the end of their range, and a batch's spare quads have no size.
  float fade = ease(1.0, 0.85, tree_range_share(tree.foot, u_from_sun) + 0.25 * tree.random);
  float height = height_of(tree) * (quad_index() < batch.tree_count && v_faded < 1.0 ? fade : 0.0);

  vec3 centre = tree.foot + 0.5 * height * UP;
  mat3 axes = billboard_axes(centre, tree.rotation);
  float steepness = axes[2].y;
  vec2 corner = quad_corner() * vec2(u_sprite_widths[tree.kind], 1.0);
  float aspect = tree.width_scale / tree.height_scale * batch.widening * u_sprite_spreads[tree.kind];
  vec2 half_size = 0.5 * SPRITE_SPAN * height * vec2(aspect, mix(1.0, aspect, steepness));
  vec3 position = centre + axes * vec3(corner * half_size, 0.0);
  v_uv = sprite_uv(corner, sprite_of(tree, steepness));
  if (!u_from_sun) {
    position += tree_sway(tree) * fade * 0.4 * (1.0 + corner.y) * step(1e-3, height);
    CrownLight light = crown_light(tree, (0.5 - 0.5 * corner.y) * (1.0 - steepness * steepness));
    light_billboard(tint_of(tree), axes, light.sunlight, light.sky_view);
    v_haze = light.haze;
  }
  gl_Position = frame.view_projection * vec4(position, 1.0);
}
