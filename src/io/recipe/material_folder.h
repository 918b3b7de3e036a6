// Finding the maps of a material in a folder, by their names.
#pragma once

#include "io/files.h"
#include "populate/layers/layers.h"

namespace comarca {

/// Gives `look` the maps in `folder` and in its `textures`, as ambientCG and Poly Haven name them.
/// A map that is not there is left empty. Throws an InputError unless there is one colour map.
void take_material(const fs::path& folder, LayerLook& look);

}  // namespace comarca
