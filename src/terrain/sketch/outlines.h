// Repairs hand-drawn outlines that overlap themselves.
#pragma once

#include "core/geometry/curve.h"

namespace comarca {

/// If an outline goes round its ground more than once, in either direction, returns the boundary of
/// all that it encloses. Any other outline is returned unchanged.
Path without_self_overlap(const Path& outline);

}  // namespace comarca
