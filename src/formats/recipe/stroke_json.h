// The sketch and the edits as JSON.
#pragma once

#include "formats/recipe/param_json.h"

namespace comarca {

/// Each stroke has only the keys of its kind.
Json strokes_json(const Strokes& strokes);

/// Throws an InputError that names the stroke whose keys are wrong. `validate` checks its values.
Strokes read_strokes(const Json& list, bool edits);

}  // namespace comarca
