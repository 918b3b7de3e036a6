// The sharp crests of rocky ridges.
#pragma once

#include "terrain/refine/streams.h"

namespace comarca {

/// Adds to `streams.crests` what the solver's grid has rounded off them.
void add_crests(Streams& streams);

}  // namespace comarca
