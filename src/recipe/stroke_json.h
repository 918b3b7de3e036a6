// The sketch and the edits as JSON.
#pragma once

#include "recipe/param_json.h"

namespace comarca {

/// Writes each stroke with only the keys that apply to its kind.
Json strokes_json(const Strokes& strokes);

/// Parses the list of edits or, if `edits` is false, the sketch. Throws an InputError that names a
/// stroke with wrong keys. The values are checked later, by `validate`.
Strokes read_strokes(const Json& list, StrokeRole role);

}  // namespace comarca
