// Rings of open sea from the map's edge out to the horizon.
#include "frame.glsl"

const int SECTORS = 32;

layout(location = 0) in vec4 a_unused;
out vec3 v_position;

void main() {
  float angle = TAU * float(gl_VertexID % (SECTORS + 1) % SECTORS) / float(SECTORS);
  vec2 spoke = vec2(cos(angle), sin(angle));
  spoke /= max(abs(spoke.x), abs(spoke.y));
  float ring = 0.999 * pow(2.4, float(gl_VertexID / (SECTORS + 1)));
  vec2 place = mix(frame.map_box.xy, frame.map_box.zw, 0.5 + 0.5 * spoke * ring);
  v_position = vec3(place.x, frame.map.y, place.y) + a_unused.xyz;
  gl_Position = frame.view_projection * vec4(v_position, 1.0);
}
