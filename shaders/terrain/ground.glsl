// Texture splatting: the ground's colour and normal, from the layer weights. The two heaviest
// layers are textured, and the others add only their mean colours.
#include "common/pixel.glsl"
#include "common/clipmap.glsl"

const float MACRO_SCALE = 8.0;  // each texture is also sampled at this many times its size

uniform sampler2DArray u_layer_colours;
uniform sampler2DArray u_layer_normals;

struct Material {
  vec3 colour;
  float height;  // of the texture's relief, about 0 to 1
  vec3 bump;     // added to the normal
};

// A texture's axes in the world.
struct Plane {
  vec3 u;
  vec3 v;
};

// The screen-space derivatives of the position. Derivatives are undefined inside a branch, so a
// shader must call `note_gradients` before it samples any layer.
vec3 g_step_right, g_step_up;

void note_gradients(vec3 position) {
  g_step_right = dFdx(position) * frame.pixel_share;
  g_step_up = dFdy(position) * frame.pixel_share;
}

// Samples a layer's texture. Anisotropic filtering needs explicit gradients; without it, a mipmap
// level is enough.
vec4 layer_texel(sampler2DArray layers, vec3 uv, Plane plane, float frequency, float footprint) {
#if ANISOTROPIC
  mat2x3 to_uv = mat2x3(plane.u, plane.v) * frequency;
  return textureGrad(layers, uv, g_step_right * to_uv, g_step_up * to_uv);
#else
  vec2 texels = vec2(textureSize(layers, 0).xy) * vec2(1.0, dot(abs(plane.v), vec3(1.0)));
  return textureLod(layers, uv, log2(footprint * frequency * max(texels.x, texels.y)));
#endif
}

Material sample_plane(int layer, vec3 position, Plane plane, float frequency, float footprint) {
  Plane scaled = Plane(plane.u, plane.v * frame.stretches[layer / 4][layer % 4]);
  vec3 uv = vec3(vec2(dot(position, scaled.u), dot(position, scaled.v)) * frequency, layer);
  vec4 texel = layer_texel(u_layer_colours, uv, scaled, frequency, footprint);
  Material material = Material(to_linear(texel.rgb) * frame.layers[layer].tint, texel.a, vec3(0.0));
#if QUALITY > 0
  vec2 tilt = layer_texel(u_layer_normals, uv, scaled, frequency, footprint).xy * 2.0 - 1.0;
  material.bump = plane.u * tilt.x - plane.v * tilt.y;
#endif
  return material;
}

// Combines a texture at two scales, so that its tiling shows at no distance.
Material sample_layer(int layer, vec3 position, Plane plane, float footprint) {
  float frequency = frame.layers[layer].frequency;
  float tiles_per_pixel = footprint * frequency;
  float wanted = frame.variations[layer / 4][layer % 4];
#if QUALITY == 0
  if (tiles_per_pixel * wanted >= 0.03) frequency /= MACRO_SCALE;
  return sample_plane(layer, position, plane, frequency, footprint);
#else
  Material detail = sample_plane(layer, position, plane, frequency, footprint);
  Material macro = sample_plane(layer, position, plane, frequency / MACRO_SCALE, footprint);
  float rockiness = frame.layers[layer].rockiness;
  float distant = ease(0.0005, 0.02, tiles_per_pixel);
  // From very far away even the large tiles would show on soil, so there they fade out.
  float macro_fade = ease(0.08, 0.4, tiles_per_pixel) * (1.0 - rockiness);
  float strength = mix(0.25, 1.0, max(distant, 0.6 * rockiness)) * (1.0 - 0.85 * macro_fade);
  strength *= wanted;
  vec3 variation = macro.colour / max(frame.layers[layer].mean_colour, 0.002);
  vec3 macro_bump = macro.bump * strength * mix(0.35, 1.5, rockiness);
  return Material(detail.colour * mix(vec3(1.0), variation, strength),
                  detail.height + (macro.height - 0.5) * (1.0 - macro_fade) * wanted,
                  detail.bump * mix(0.6, 1.0, rockiness) + macro_bump);
#endif
}

// Triplanar mapping that reads one plane for each pixel, and dithers the choice where planes meet.
Plane choose_plane(vec3 normal) {
  vec3 share = normal * normal * vec3(1.0, 0.9, 1.0);
  share *= share;
  share *= share;
  share *= share;
  float pick = dither() * (share.x + share.y + share.z);
  vec3 x = vec3(1.0, 0.0, 0.0), y = vec3(0.0, 1.0, 0.0), z = vec3(0.0, 0.0, 1.0);
  if (pick < share.y) return Plane(x, z);
  return pick < share.y + share.x ? Plane(z, -y) : Plane(x, -y);
}

// Inserts `key` into `top`, the three greatest keys so far in descending order.
vec3 keep_greatest(vec3 top, float key) { return max(top, min(vec3(key), vec3(key, top.xy))); }

// Finds the two heaviest layers. Their shares exclude the third's weight, so that the second
// layer's texture has faded out where it changes places with the third.
void find_heaviest(Weights weights, out ivec2 layers, out vec2 shares) {
  // A sort key holds a weight in its whole part, and the layer's number in its fraction.
  const float STEPS = 1024.0;
  vec3 top = vec3(0.0);
    const int COUNT = 4 * WEIGHT_PLANES;
  for (int i = 0; i < COUNT; ++i) {
    float weight = weights.planes[i / 4][i % 4];
    top = keep_greatest(top, floor(weight * STEPS) + float(COUNT - 1 - i) / float(COUNT));
  }
  layers = COUNT - 1 - ivec2(fract(top.xy) * float(COUNT));
  shares = (floor(top.xy) - floor(top.z)) / STEPS;
}

// The position that textures are laid by. The noise hides their repeats.
vec3 warped_position(vec3 position, vec4 medium_noise) {
  return position + medium_noise.xyx * vec3(4.0, 1.5, -4.0);
}

// The roughness of the heaviest layer, which fades to matte where another shares the ground.
float ground_roughness(vec3 position, vec3 normal, Weights weights, vec4 medium_noise,
                       float footprint) {
  ivec2 layers;
  vec2 shares;
  find_heaviest(weights, layers, shares);
  Plane plane = choose_plane(normal);
  plane.v *= frame.stretches[layers.x / 4][layers.x % 4];
  float frequency = frame.layers[layers.x].frequency;
  vec2 uv = warped_position(position, medium_noise) * mat2x3(plane.u, plane.v) * frequency;
  float roughness = layer_texel(u_layer_normals, vec3(uv, layers.x), plane, frequency, footprint).a;
  return mix(1.0, roughness, ease(0.0, 0.5, shares.x - shares.y));
}

Material ground_material(vec3 position, vec3 normal, Weights weights, vec4 medium_noise,
                         float footprint) {
  ivec2 layers;
  vec2 shares;
  find_heaviest(weights, layers, shares);
  Plane plane = choose_plane(normal);
  vec3 warped = warped_position(position, medium_noise);
  Material first = sample_layer(layers.x, warped, plane, footprint);
  Material second = sample_layer(layers.y, warped, plane, footprint);

  // Height blending: the higher texture wins, which keeps each one's share on average. The edge
  // between rock and soil is harder than others.
  float textured = shares.x + shares.y;
  float blend = shares.y / max(textured, 0.001);
  float edge_noise = 0.22 * (medium_noise.z + medium_noise.w) * sign(float(layers.y - layers.x));
  float height_gap = second.height - first.height + edge_noise;
  float rock_meets_soil = abs(frame.layers[layers.x].rockiness - frame.layers[layers.y].rockiness);
  float sharpness = 6.0 + 14.0 * rock_meets_soil;
  blend = saturate(blend + sharpness * blend * (1.0 - blend) * height_gap);

  vec3 untextured = mean_colour(weights) - shares.x * frame.layers[layers.x].mean_colour -
                    shares.y * frame.layers[layers.y].mean_colour;
  return Material(untextured + textured * mix(first.colour, second.colour, blend),
                  mix(first.height, second.height, blend),
                  textured * mix(first.bump, second.bump, blend));
}
