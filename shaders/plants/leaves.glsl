// Foliage shading that plant meshes and billboards share. Their textures have premultiplied alpha,
// so that filtering leaves no dark fringe.
#include "common/light.glsl"
#include "common/pixel.glsl"

// Mipmaps average the leaves' alpha down. Scaling it up keeps distant crowns from thinning out.
float coverage(float alpha, float lod) { return alpha * (1.0 + 0.16 * lod); }

// The alpha test: true if the fragment should be discarded.
bool is_gap(float covered) { return covered < (frame.multisamples > 0 ? 0.25 : 0.5); }

// Wrapped diffuse lighting: leaves are translucent, so light reaches past their sunlit side.
float leaf_diffuse(vec3 normal, vec3 to_sun) { return saturate(0.75 * dot(normal, to_sun) + 0.3); }

// The ambient multiplier, which is higher on the tops of branches. `rise` is the normal's y.
float leaf_ambient(float rise) { return 0.95 + 0.6 * rise; }

// A leaf's final colour. With multisampling, its alpha drives alpha-to-coverage to soften edges.
vec4 leaf_output(vec3 light, vec4 haze, float covered) {
  const float AMBIENT_SHARE = 0.6;
  vec4 seen = through_haze(vec4(light, AMBIENT_SHARE), haze);
  return frame.multisamples > 0 ? vec4(seen.rgb, ease(0.25, 0.7, covered)) : seen;
}
