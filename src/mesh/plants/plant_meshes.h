#pragma once

#include <array>

#include "mesh/plants/sprites.h"
#include "mesh/surfaces.h"

namespace comarca {

constexpr int plant_lods = 3;

/// A plant's meshes, from the finest, and the one picture that they all wear.
struct PlantMeshes {
  std::vector<Surface> lods;
  Picture atlas;
  float trunk_radius = 0;  ///< metres
};

/// Limbs as tubes and sprays as cards, then fewer and larger cards, and last crossed billboards of
/// the `side` and `top` views. A user's own picture has only the billboards.
PlantMeshes tree_meshes(const SpeciesLook& look, const Picture& side, const Picture& top);

/// Crossed cards of grass or flowers, or a solid rock. There is one level.
PlantMeshes cover_meshes(int kind);

/// A boulder of about 1 m, and a fallen trunk 1 m long that lies along x. Each has one level, and
/// an atlas as large as a tree's.
PlantMeshes boulder_meshes();
PlantMeshes log_meshes();

}  // namespace comarca
