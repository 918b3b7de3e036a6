// The parts that the meshes of plants and of wooden objects are made of. Their atlas has 2 x 2
// squares: a tree's side and top sprites in the top row, and the foliage card and the bark below.
#pragma once

#include "models/plants/sprites.h"
#include "models/surfaces.h"

namespace comarca {

constexpr glm::vec3 skyward(0, 1, 0);

void add_vertex(Surface& surface, glm::vec3 position, glm::vec3 normal, glm::vec2 uv, float light);

/// Triangulates the most recently added vertices as a grid of `rows` rows, each `across` wide.
void join_rows(Surface& surface, int rows, int across);

void add_limb(Surface& surface, const Limb& limb, int sides);

/// Adds a foliage card along the spray. Its normals follow the crown's rather than its own, so that
/// the crown is lit as one rounded volume.
void add_card(Surface& surface, const Spray& spray, glm::vec3 across, int rows);

/// The atlas's square of bark. `colour` is linear.
Picture bark_picture(glm::vec3 colour, bool is_birch);

}  // namespace comarca
