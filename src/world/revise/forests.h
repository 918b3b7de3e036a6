// The trees and the climate of a revision's zone.
#pragma once

#include "world/revise/revision_task.h"

namespace comarca {

/// Gives the outline of a `biome` revision that biome's climate.
void impose_biome(RevisionTask& task);

/// Whether crops grow in the biome of a `biome` revision.
bool is_arable(const Stroke& revision);

/// Draws the forests inside the revision's outline anew, as dense as its biome's or as they were.
void redraw_forests(RevisionTask& task);

/// Plants the disturbed ground again. A tree that would grow in the same place stays as it is.
void replant(RevisionTask& task);

}  // namespace comarca
