// The revisions that change the ground and the water. Each function needs an open zone.
#pragma once

#include "world/revise/revision_task.h"

namespace comarca {

/// Applies a ridge, valley, volcano, plain, lake, sea, river, shift, reroll or brush.
void revise_land(RevisionTask& task);

/// Turns a lake into dry ground, and leads its rivers across that.
void remove_lake(RevisionTask& task, const Lake& lake);

}  // namespace comarca
