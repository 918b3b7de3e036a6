// Textured meshes of trees, ground cover and debris, built from the models of models.h.
#pragma once

#include "models/model.h"
#include "models/plants/sprites.h"

namespace comarca {

/// A tree's three levels of detail: tubes for limbs with cards for foliage; fewer and larger cards;
/// and crossed billboards of the `side` and `top` sprites. For a species that uses a picture file,
/// all three are billboards. With a model, the first two are made of that.
Model tree_meshes(const SpeciesLook& look, const SpriteView& side, const SpriteView& top);

/// Crossed cards of grass or flowers, or a solid rock, with one level of detail. `kind` is an index
/// into `cover_names`.
Model cover_meshes(int kind);

/// A boulder about 1 m wide, and a fallen trunk 1 m long that lies along x. Each has one level of
/// detail, and an atlas of the same size as a tree's.
Model boulder_meshes();
Model log_meshes();

}  // namespace comarca
