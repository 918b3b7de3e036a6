// Applies the user's edit strokes to the trees.
#pragma once

#include "populate/vegetation/woods.h"
#include "world/sample/ground_source.h"

namespace comarca {

/// Returns `woods` with everything in `area` rebuilt from `wild`, the unedited woods, and the
/// landscape's edits. Trees are removed where a stroke clears them or leaves them in water or on a
/// cliff, and added where a stroke plants them.
Woods edit_woods(const Woods& woods, const Woods& wild, const Box& area, const GroundSource& source,
                 const TreeParams& params, Job& job);

}  // namespace comarca
