// The built-in models of scattered objects.
#pragma once

#include "models/model.h"
#include "populate/scatter/rules.h"

namespace comarca {

/// The mean colour of a boulder.
constexpr Colour boulder_grey(138, 133, 124);

/// One variant of a shape, 1 m high, with `model_lods` meshes.
Model shape_model(ObjectShape shape, int variant);

}  // namespace comarca
