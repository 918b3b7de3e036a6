// Rescues buildings from burial. Each stands level with its own lane, so the embankment of a higher
// lane behind it can cover its walls.
#pragma once

#include "populate/settlement/settlement.h"

namespace comarca {

/// Sets `dug_out` on each building that the earthworks would bury. If the paving is too near for
/// digging to be enough, the floor is raised by the remainder. `ground` gives the exported heights
/// before anything is built.
/// If `is_wanted` is set, it looks only at the buildings that it selects.
void dig_out_buried(Settlement& settlement, const Sampler& ground,
                    const std::function<bool(const Building&)>& is_wanted = {});

}  // namespace comarca
