// Indexed meshes of the ground, its water and its trees, for export.
#pragma once

#include "surface/ground.h"

namespace comarca {

struct Surface {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;      ///< may be empty; (0, 0) is a picture's top left
  std::vector<glm::vec3> colours;  ///< may be empty
  std::vector<glm::vec2> flows;    ///< may be empty; metres a second east and south
  std::vector<unsigned> indices;   ///< counter-clockwise triangles
};

/// The ground with as few triangles as keep every sample within `error` metres of them. Its rim
/// keeps all its vertices, so tiles meet. Positions are from the lattice's first sample.
Surface terrain_surface(const Ground& ground, float error);

/// Sea, lakes and rivers, reaching a little under their banks.
Surface water_surface(const Ground& ground);

/// That surface with the flow of its rivers, and with texture coordinates in metres.
Surface flowing_water(const Ground& ground, const std::vector<River>& rivers);

/// Two crossed cards, which show the left half of a picture, and a level one for its right half.
Surface tree_cards(float height);

}  // namespace comarca
