// Textured meshes of trees, ground cover and debris, built from the models of models.h.
#pragma once

#include <array>

#include "models/plants/sprites.h"
#include "models/surfaces.h"

namespace comarca {

constexpr int plant_lods = 3;

/// A plant's levels of detail, finest first, and the texture atlas that they share.
struct PlantMeshes {
  std::vector<Surface> lods;
  Picture atlas;
  float trunk_radius = 0;  ///< metres
};

/// A tree's three levels of detail: tubes for limbs with cards for foliage; fewer and larger cards;
/// and crossed billboards of the `side` and `top` sprites. For a species that uses a picture file,
/// all three are billboards.
PlantMeshes tree_meshes(const SpeciesLook& look, const Picture& side, const Picture& top);

/// Crossed cards of grass or flowers, or a solid rock, with one level of detail. `kind` is an index
/// into `cover_names`.
PlantMeshes cover_meshes(int kind);

/// A boulder about 1 m wide, and a fallen trunk 1 m long that lies along x. Each has one level of
/// detail, and an atlas of the same size as a tree's.
PlantMeshes boulder_meshes();
PlantMeshes log_meshes();

}  // namespace comarca
