#pragma once

#include "core/geometry/curve.h"

namespace comarca {

/// An outline that goes round its ground more than once, in either direction, is replaced by the
/// boundary of all that it encloses. Any other is returned as it is.
Path traced_once(const Path& outline);

}  // namespace comarca
