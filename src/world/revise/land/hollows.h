// Drains, fills or floods the hollows that a revision leaves.
#pragma once

#include "world/revise/land/local_ground.h"

namespace comarca {

/// Cuts a valley out of each of the deepest new hollows, if the zone has lower ground for it.
void breach_hollows(RevisionTask& task, LocalGround& ground);

/// Silts up the new hollows, so that all ground drains, except the cells that are `kept`.
void fill_new_hollows(const RevisionTask& task, const Mask& kept, LocalGround& ground);

/// Fills the small pools that new ground has cut off from a lake or the sea and, unless it
/// `keeps_pits`, those that it has opened.
void fill_stranded_pools(bool keeps_pits, LocalGround& ground);

/// Makes a lake of each new hollow that a river runs through, with a remark.
void flood_river_hollows(RevisionTask& task, LocalGround& ground);

}  // namespace comarca
