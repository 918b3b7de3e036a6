// Indexed meshes of the ground, its water and its trees, for export.
#pragma once

#include "populate/ground/sampled_ground.h"

namespace comarca {

/// An indexed triangle mesh. Each attribute that is not empty has one entry per vertex.
struct Surface {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;      ///< may be empty; (0, 0) is a picture's top left
  std::vector<glm::vec3> colours;  ///< may be empty
  std::vector<glm::vec2> flows;    ///< may be empty; water velocity east and south, in m/s
  std::vector<unsigned> indices;   ///< counter-clockwise triangles
};

/// A simplified mesh of the ground that stays within `error` metres of every sample. Its border
/// keeps all its vertices, so adjacent tiles meet without cracks. Positions are relative to the
/// lattice's first sample.
Surface terrain_surface(const SampledGround& ground, float error);

/// A mesh of the sea, lakes and rivers, which extends a little under their banks.
Surface water_surface(const SampledGround& ground);

/// The `water_surface`, with the rivers' velocity at each vertex and texture coordinates in metres.
Surface flowing_water(const SampledGround& ground, const std::vector<River>& rivers);

/// A tree impostor of three quads: two crossed upright ones, which show the left half of a texture,
/// and a horizontal one, which shows the right half.
Surface tree_cards(float height);

}  // namespace comarca
