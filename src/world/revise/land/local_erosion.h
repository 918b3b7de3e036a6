// Erodes a revision's new form, so that it looks like the land around it.
#pragma once

#include "world/revise/land/shaping.h"

namespace comarca {

/// Solves the zone again with the recipe's own erosion settings, and takes the valleys and spurs of
/// that solution that are narrower than the form's scale. It does nothing if erosion is off.
void erode_form(const RevisionTask& task, const NewForm& form, LocalGround& ground);

}  // namespace comarca
