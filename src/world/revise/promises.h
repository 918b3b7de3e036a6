// Compares a world with what a revision asks for.
#pragma once

#include "world/revise/revision_task.h"

namespace comarca {

/// Whether the country has a pinned place already, exactly as it was pinned. If so, the pin changes
/// nothing but the place's name.
bool holds_pin(RevisionTask& task);

/// Makes a remark if a ridge, valley or volcano has missed its height, and no remark says why.
void check_heights(RevisionTask& task);

/// Makes a remark if a plain, lake or sea leaves much of its outline as it should not be, and no
/// remark says why.
void check_outline(RevisionTask& task);

}  // namespace comarca
