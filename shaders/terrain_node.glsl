// The vertices of a quadtree node, which slide onto the next coarser grid toward the end of its range.
#include "sheet.glsl"

const int NODE_CELLS = 16;

layout(location = 0) in vec4 a_node;  // north-west corner, cell size, side

vec3 node_vertex(ivec2 grid) {
  vec2 place = a_node.xy + vec2(grid) * a_node.z;
  float range = frame.settings.y * float(NODE_CELLS) * a_node.z;
  float morph = saturate(5.0 * length(vec3(place - frame.eye.xz, frame.eye.w)) / range - 4.0);
  place = min(place - vec2(grid & 1) * a_node.z * morph, frame.map_box.zw);
  return vec3(place.x, surface_at(place), place.y);
}
