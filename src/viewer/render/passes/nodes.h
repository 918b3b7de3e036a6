// Selects the terrain's quadtree nodes, whose detail morphs with distance (CDLOD, Strugar 2009).
#pragma once

#include "viewer/render/frame.h"

namespace comarca {

constexpr int node_cells = 16;  // cells along a node's side; as in shaders/terrain/node.glsl

/// The visible quadtree nodes of one land, each packed as a `Node` of shaders/terrain/node.glsl.
/// `ground` and `distant` are sorted from near to far.
struct Nodes {
  std::vector<glm::vec4> ground;
  std::vector<glm::vec4> distant;  ///< ground that is far enough away to use the baked light
  std::vector<glm::vec4> water;    ///< the nodes of either list that may hold water
};

struct NodeSelection {
  Nodes land;
  Nodes surroundings;
  std::vector<glm::vec4> sides;  ///< of nodes, where they lie on the map's edge
};

/// Selects and culls the nodes for a pass. The surroundings continue the map's own
/// quadtree, so the two meet vertex to vertex. The `distant` lists stay empty unless `baked`.
NodeSelection select_nodes(const Pass& pass, bool baked);

}  // namespace comarca
