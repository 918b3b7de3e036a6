// What the fragment shaders of meshes and billboards share. Their pictures are premultiplied by
// alpha, so that filtering leaves no dark fringe.
#include "common/light.glsl"
#include "common/pixel.glsl"

// Mipmaps average the leaves' alpha down. Scaling it up keeps distant crowns from thinning out.
float coverage(float alpha, float lod) { return alpha * (1.0 + 0.16 * lod); }

bool is_gap(float covered) { return covered < (frame.multisamples > 0 ? 0.25 : 0.5); }

// Leaves are translucent, so they are never wholly dark on the side away from the sun.
float leaf_diffuse(vec3 normal, vec3 to_sun) { return saturate(0.75 * dot(normal, to_sun) + 0.3); }

// The tops of branches see more of the sky. `rise` is the normal's upward part.
float leaf_ambient(float rise) { return 0.95 + 0.6 * rise; }

// With multisampling, alpha softens the edge.
vec4 leaf_output(vec3 light, vec4 haze, float covered) {
  const float AMBIENT_SHARE = 0.6;
  vec4 seen = through_haze(vec4(light, AMBIENT_SHARE), haze);
  return frame.multisamples > 0 ? vec4(seen.rgb, ease(0.25, 0.7, covered)) : seen;
}
