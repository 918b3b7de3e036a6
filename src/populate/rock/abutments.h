// The stacks that frame the mouth of a passage and carry an arch, so that these are of the same
// blocks as the crags round them.
#pragma once

#include "populate/rock/arch.h"
#include "populate/rock/passage.h"
#include "populate/rock/stack.h"

namespace comarca {

/// Adds the stacks that lie in `area`, which `height` must cover with `stack_reach` to spare.
void add_abutments(const Passage& passage, const Field& height, const Box& area,
                   std::vector<RockStack>& stacks);
void add_abutments(const Arch& arch, const Field& height, const Box& area,
                   std::vector<RockStack>& stacks);

}  // namespace comarca
