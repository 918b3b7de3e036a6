// The meshes of caves, tunnels and arches, from their signed distance fields.
#pragma once

#include "core/geometry/tiled_field.h"
#include "populate/rock/arch.h"
#include "populate/rock/bedding.h"
#include "populate/rock/passage.h"
#include "populate/rock/rock_mesh.h"

namespace comarca {

/// What all the meshes of one cave or arch share.
struct Carving {
  Bedding bedding;
  float lift;  ///< metres: of the beds there
  RockLayers layers;
  glm::dvec2 origin;  ///< what positions are relative to
  Sampler ground;
};

using RockLevels = std::array<RockMesh, rock_lods>;

/// The walls of a passage, the rock round its mouths, and a skin over the ground that it cuts.
RockLevels passage_meshes(const Passage& passage, const Carving& carving);
RockLevels arch_meshes(const Arch& arch, const Carving& carving);

/// 255 for each sample of a heightmap round which the ground enters the passage. All cells that
/// touch such a sample are left out. `height` has a rim of one sample more.
Grid<std::uint8_t> passage_holes(const Passage& passage, const Field& height);

/// The ground of the cells that those holes leave out, less the passage's space. It closes the gap
/// between a heightmap on `lattice`, extended as far as is needed, and the passage's mesh.
RockMesh passage_lining(const Passage& passage, const Carving& carving, const Lattice& lattice);

}  // namespace comarca
