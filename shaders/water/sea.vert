// Square rings of sea, from the map's edge out to the horizon.
#include "common/frame.glsl"
#include "common/math.glsl"

const int SECTORS = 32;
const float FIRST_RING = 0.999;  // of the map's size, so that the sea overlaps the map's edge
const float RING_GROWTH = 2.4;

layout(location = 0) in vec4 a_zero;  // read only to keep the instancer's attribute active
out vec3 v_position;

void main() {
  float angle = TAU * float(gl_VertexID % (SECTORS + 1) % SECTORS) / float(SECTORS);
  vec2 spoke = vec2(cos(angle), sin(angle));
  spoke /= max(abs(spoke.x), abs(spoke.y));
  float ring = FIRST_RING * pow(RING_GROWTH, float(gl_VertexID / (SECTORS + 1)));
  vec2 place = mix(frame.map_low, frame.map_high, 0.5 + 0.5 * spoke * ring);
  v_position = vec3(place.x, frame.sea_level, place.y) + a_zero.xyz;
  gl_Position = frame.view_projection * vec4(v_position, 1.0);
}
