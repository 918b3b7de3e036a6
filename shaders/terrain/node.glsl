// The vertices of a terrain quadtree node (CDLOD). Toward the end of the node's range they morph
// onto the next coarser grid, so that levels of detail meet without cracks.
#include "common/clipmap.glsl"

const int NODE_CELLS = 16;
// Flags for surroundings that straddle the map's edge.
const int OVER_EAST_EDGE = 1, OVER_SOUTH_EDGE = 2;

uniform sampler2DArray u_map_surface;
uniform sampler2DArray u_map_features;

layout(location = 0) in vec4 a_node;

struct Node {
  vec2 corner;      // north-west
  float cell_size;  // metres
  int side;         // on the edge: 0 north, 1 east, 2 south, 3 west. Otherwise, OVER_ bits
};

Node this_node() { return Node(a_node.xy, a_node.z, int(a_node.w)); }

ivec2 vertex_grid() {
  return ivec2(gl_VertexID % (NODE_CELLS + 1), gl_VertexID / (NODE_CELLS + 1));
}

// Clamps a vertex of a node that straddles the map's edge: the map's vertices stay inside the edge,
// and those of the surroundings outside it.
vec2 kept_to_side(Node node, vec2 place) {
  if (!land.is_surroundings) return min(place, land.high);
  vec2 inside = frame.map_high - place;
  if (node.side == 0 || min(inside.x, inside.y) <= 0.0) return place;
  bool goes_east =
      node.side == OVER_EAST_EDGE || (node.side != OVER_SOUTH_EDGE && inside.x < inside.y);
  return goes_east ? vec2(frame.map_high.x, place.y) : vec2(place.x, frame.map_high.y);
}

struct NodeVertex {
  vec3 position;      // on the ground, or on the water over it
  float water_depth;  // metres; 0 on land
  ClipmapCoord coord;
};

// Blends the surroundings' height and water depth to those of the map's edge, to close the seam.
void meet_map(inout NodeVertex vertex) {
  vec2 edge = clamp(vertex.position.xz, frame.map_low, frame.map_high);
  const float REACH = 1.0 / 128.0;  // of the map's width
  vec2 extent = frame.map_high - frame.map_low;
  float nearness = ease(max(2.0 * land.levels[0].spacing, REACH * max(extent.x, extent.y)), 0.0,
                        distance(edge, vertex.position.xz));
  if (nearness == 0.0) return;
  // The whole map is the last level.
  vec3 layers = vec3(textureSize(u_map_surface, 0));
  vec2 size = layers.xy;
  vec3 uv = vec3(((edge - frame.map_low) / extent * (size - 1.0) + 0.5) / size, layers.z - 1.0);
  vertex.position.y += nearness * (textureLod(u_map_surface, uv, 0.0).r - surface_at(edge));
  float depth = unpack_features(textureLod(u_map_features, uv, 0.0)).water_depth;
  vertex.water_depth = mix(vertex.water_depth, max(depth, 0.0), nearness);
}

NodeVertex node_vertex(Node node, ivec2 grid) {
  vec2 place = node.corner + vec2(grid) * node.cell_size;
  float range = frame.lod_range * float(NODE_CELLS) * node.cell_size;
  float eye_distance = length(vec3(kept_to_side(node, place) - frame.eye.xz, frame.eye_altitude));
  float morph = saturate(5.0 * eye_distance / range - 4.0);  // over the last fifth of the range
  place = kept_to_side(node, place - vec2(grid & 1) * node.cell_size * morph);
  ClipmapCoord coord = locate(place);
  NodeVertex vertex = NodeVertex(vec3(place.x, surface_at(place), place.y),
                                 max(features_at(coord).water_depth, 0.0), coord);
  if (land.is_surroundings) meet_map(vertex);
  return vertex;
}

// The position of a vertex along the side of a node that lies on the map's edge.
vec3 side_vertex(Node node, int along) {
  const int EAST = 1, SOUTH = 2;
  int edge = node.side == EAST || node.side == SOUTH ? NODE_CELLS : 0;
  return node_vertex(node, node.side % 2 == 0 ? ivec2(along, edge) : ivec2(edge, along)).position;
}
