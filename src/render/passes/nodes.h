// Chooses the terrain's level of detail, which morphs with distance (CDLOD, Strugar 2009).
#pragma once

#include "render/frame.h"

namespace comarca {

constexpr int node_cells = 16;  // as in shaders/terrain/node.glsl

/// Quadtree nodes of one land, from the nearest. Each is a `Node` of shaders/terrain/node.glsl.
struct Nodes {
  std::vector<glm::vec4> ground;
  std::vector<glm::vec4> distant;  ///< ground that is far enough to be drawn from the baked light
  std::vector<glm::vec4> water;
};

struct NodeSelection {
  Nodes land;
  Nodes surroundings;
  std::vector<glm::vec4> walls;  ///< under the nodes on the map's edge
};

/// The surroundings continue the map's own quadtree, so the two meet vertex to vertex. No ground is
/// distant unless it is `baked`.
NodeSelection select_nodes(const Pass& pass, bool surrounded, bool baked);

}  // namespace comarca
