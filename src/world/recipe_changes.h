// Which land a change of recipe can reach, known before any of it is solved.
#pragma once

#include "recipe/recipe.h"

namespace comarca {

/// Rectangles outside which two recipes give the same world. They are local for edits and
/// revisions. Any other change gives the whole of `after`'s land.
std::vector<Box> changed_rectangles(const Recipe& before, const Recipe& after);

}  // namespace comarca
