#include "sheet.glsl"
#include "water.glsl"

in vec3 v_position;
out vec4 o_colour;

void main() {
  vec2 reach = vec2(length(dFdx(v_position)), length(dFdy(v_position)));
  float footprint = mix(min(reach.x, reach.y), max(reach.x, reach.y), 0.2);
  vec2 beyond = v_position.xz - clamp(v_position.xz, frame.map_box.xy, frame.map_box.zw);
  Spot spot = spot_at(v_position.xz);
  float depth = features_at(spot).w + 0.08 * length(beyond);
  vec3 bed = mean_colour(textureLod(u_weights_a, spot.uv, 0.0), textureLod(u_weights_b, spot.uv, 0.0));
  vec3 colour = shade_water(v_position, bed, depth, 0.0, 1.0, footprint, noise(v_position.xz, 4096.0, footprint));
  o_colour = vec4(through(haze(v_position), colour), 1.0);
}
