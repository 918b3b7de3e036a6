// Landslides on slopes of weak rock.
#pragma once

#include "terrain/refine/streams.h"

namespace comarca {

/// Adds their scars to `streams.valleys`, and what slid out of them to `streams.toes`.
void add_slumps(Streams& streams);

}  // namespace comarca
