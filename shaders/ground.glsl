// The ground's colour and normal, from the layer weights. All layers give their mean colour, and
// the two heaviest their texture.
#include "dither.glsl"
#include "sheet.glsl"

uniform sampler2DArray u_layer_colours;
uniform sampler2DArray u_layer_normals;

struct Material {
  vec3 colour;
  float height;
  vec3 bump;  // added to the normal
};

// A texture's axes in the world.
struct Plane {
  vec3 u;
  vec3 v;
};

Material sample_plane(int layer, vec3 position, Plane plane, float repeats, float footprint) {
  vec3 uv = vec3(vec2(dot(position, plane.u), dot(position, plane.v)) * repeats, layer);
  float lod = log2(footprint * repeats * 512.0);
  vec4 texel = textureLod(u_layer_colours, uv, lod);
  Material material = Material(to_linear(texel.rgb) * frame.layer_tints[layer].rgb, texel.a, vec3(0.0));
#if QUALITY > 0
  vec2 tilt = textureLod(u_layer_normals, uv, lod).xy * 2.0 - 1.0;
  material.bump = plane.u * tilt.x - plane.v * tilt.y;
#endif
  return material;
}

// The texture at its own size and eight times larger, so that no distance shows it repeating.
Material sample_layer(int layer, vec3 position, Plane plane, float footprint) {
  float repeats = frame.layer_tints[layer].w;
#if QUALITY == 0
  return sample_plane(layer, position, plane, footprint * repeats < 0.03 ? repeats : repeats / 8.0, footprint);
#else
  Material small = sample_plane(layer, position, plane, repeats, footprint);
  Material large = sample_plane(layer, position, plane, repeats / 8.0, footprint);
  float rock = frame.layer_means[layer].w;
  float far = ease(0.0005, 0.02, footprint * repeats);
  float strength = mix(0.25, 1.0, max(far, 0.6 * rock));
  float tiles_show = ease(0.08, 0.4, footprint * repeats) * (1.0 - rock);  // on even ground, from afar
  strength *= 1.0 - 0.85 * tiles_show;
  vec3 variation = mix(vec3(1.0), large.colour / max(frame.layer_means[layer].rgb, 0.002), strength);
  return Material(small.colour * variation, small.height + (large.height - 0.5) * (1.0 - tiles_show),
                  small.bump * mix(0.6, 1.0, rock) + large.bump * strength * mix(0.35, 1.5, rock));
#endif
}

// Triplanar mapping that reads one plane for each pixel. Which one is dithered where they meet.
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

// Keeps the three greatest keys, in order.
vec3 rank(vec3 top, float key) { return max(top, min(vec3(key), vec3(key, top.xy))); }

Material ground_material(vec3 position, vec3 normal, vec4 a, vec4 b, vec4 middle, float footprint) {
  // A key is a weight in whole steps, with the layer's number in its fraction.
  vec3 top = vec3(0.0);
  for (int i = 0; i < 4; ++i) {
    top = rank(top, floor(a[i] * 1024.0) + float(7 - i) / 8.0);
    top = rank(top, floor(b[i] * 1024.0) + float(3 - i) / 8.0);
  }
  ivec2 layers = 7 - ivec2(fract(top.xy) * 8.0);
  vec2 weights = (floor(top.xy) - floor(top.z)) / 1024.0;  // zero where the second and third swap

  Plane plane = choose_plane(normal);
  vec3 bent = position + middle.xyx * vec3(4.0, 1.5, -4.0);
  Material first = sample_layer(layers.x, bent, plane, footprint);
  Material second = sample_layer(layers.y, bent, plane, footprint);

  // Where they overlap, the higher texture wins, which keeps each one's share on average.
  // Rock breaks out of soil along a hard edge.
  float share = weights.y / max(weights.x + weights.y, 0.001);
  float lead = second.height - first.height + 0.22 * (middle.z + middle.w) * sign(float(layers.y - layers.x));
  float sharpness = 6.0 + 14.0 * abs(frame.layer_means[layers.x].w - frame.layer_means[layers.y].w);
  share = saturate(share + sharpness * share * (1.0 - share) * lead);
  vec3 rest = mean_colour(a, b) - weights.x * frame.layer_means[layers.x].rgb - weights.y * frame.layer_means[layers.y].rgb;
  float textured = weights.x + weights.y;
  return Material(rest + textured * mix(first.colour, second.colour, share), mix(first.height, second.height, share),
                  textured * mix(first.bump, second.bump, share));
}
