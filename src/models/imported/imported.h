// Making a Model of a user's glTF file.
#pragma once

#include "io/files.h"
#include "models/model.h"

namespace comarca {

/// What goes on the origin of a model, whose file may have it anywhere.
enum class Pivot : std::uint8_t {
  middle,  ///< the middle of its bounds, at their bottom
  trunk    ///< the middle of its lowest part
};

/// The model, 1 m high, with `model_lods` meshes. One that is flat, as a lily pad is, is 20 m
/// across. Throws an InputError that names the file and the cause.
Model import_model(const fs::path& file, Pivot pivot);

}  // namespace comarca
