// Baking the billboards of a user's tree, on the CPU.
#pragma once

#include "models/model.h"
#include "models/plants/sprites.h"

namespace comarca {

/// A view of a model that is 1 m high, `side` pixels square. `view` is as for `bake_tree`.
SpriteView bake_impostor(const Model& model, int view, int side);

}  // namespace comarca
