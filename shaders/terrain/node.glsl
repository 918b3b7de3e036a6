// The vertices of a quadtree node. Toward the end of the node's range they slide onto the next
// coarser grid, so that levels of detail meet without cracks.
#include "common/sheet.glsl"

const int NODE_CELLS = 16;

layout(location = 0) in vec4 a_node;

struct Node {
  vec2 corner;      // north-west
  float cell_size;  // metres
  int side;         // for a wall: 0 north, 1 east, 2 south, 3 west
};

Node this_node() { return Node(a_node.xy, a_node.z, int(a_node.w)); }

vec3 node_vertex(Node node, ivec2 grid) {
  vec2 place = node.corner + vec2(grid) * node.cell_size;
  float range = frame.lod_range * float(NODE_CELLS) * node.cell_size;
  float eye_distance = length(vec3(place - frame.eye.xz, frame.eye_altitude));
  float morph = saturate(5.0 * eye_distance / range - 4.0);  // over the last fifth of the range
  place = min(place - vec2(grid & 1) * node.cell_size * morph, frame.map_high);
  return vec3(place.x, surface_at(place), place.y);
}
