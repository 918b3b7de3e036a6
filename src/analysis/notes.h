// The messages that tell the user where a world falls short of its recipe.
#pragma once

#include "world/region.h"

namespace comarca {

/// A sentence for each thing that the recipe asked for and `region` lacks, with its cause. The
/// region must be solved in full, with or without its woods. It samples the ground.
std::vector<std::string> notes_on(const Region& region, Job& job);

}  // namespace comarca
