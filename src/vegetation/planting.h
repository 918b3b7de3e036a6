#pragma once

#include "surface/landscape.h"
#include "vegetation/woods.h"

namespace comarca {

/// `woods`, with all in `area` made anew from the `wild` ones and the landscape's edits. Trees go
/// where a stroke clears them or leaves them in water or on a cliff, and come where one plants
/// them.
Woods edit_woods(const Woods& woods, const Woods& wild, const Box& area, const Landscape& landscape,
                 const TreeParams& params);

}  // namespace comarca
