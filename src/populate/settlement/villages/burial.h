// A building stands level with its own lane. The embankment of a higher one behind it can bury it.
#pragma once

#include "populate/settlement/settlement.h"

namespace comarca {

/// Marks each building that the finished ground would bury as `dug_out`. If the paving beside it is
/// too near for digging to be enough, its floor rises by the rest. `ground` is as for `settle`.
void dig_out_buried(Settlement& settlement, const Sampler& ground);

}  // namespace comarca
