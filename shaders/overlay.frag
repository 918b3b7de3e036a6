#include "light.glsl"
#include "overlays.glsl"

in vec3 v_position;
in vec2 v_grid;
out vec4 o_colour;

void main() {
  Spot spot = spot_at(v_position.xz);
  vec4 lighting = lighting_at(spot, log2(length(fwidth(spot.cell))) - 1.0);
  float depth = max(features_at(spot).w, 0.0);
  vec3 colour = overlay_colour(int(frame.settings.x), spot, v_position.y, lighting.xyz, textureLod(u_weights_a, spot.uv, 0.0),
                               textureLod(u_weights_b, spot.uv, 0.0), v_grid);
  float wet = ease(0.0, 0.2, depth);
  colour = mix(colour, vec3(0.07, 0.13, 0.2), 0.85 * wet);
  vec3 normal = normalize(mix(lighting.xyz, vec3(0.0, 1.0, 0.0), wet));
  o_colour = vec4(to_screen(lit(colour, normal, 0.75 * land_light(spot, v_position.y), 1.2 * lighting.w)), 1.0);
}
