// Where cliffs, tors and fallen blocks stand.
#pragma once

#include "populate/rock/stack.h"
#include "populate/scatter/survey.h"
#include "terrain/geology/districts.h"

namespace comarca {

/// The metres, for a `Bedding::scale` of 1, that a stack reaches from its place, and that are read
/// round it.
constexpr double stack_reach = 22;

/// The stacks whose places lie in `area`. The survey must cover twice `stack_reach` more, as far as
/// `limits`, which no stack passes. A place gives the same stacks in any area.
std::vector<RockStack> site_crags(const RockParams& params, const Bedding& bedding,
                                  const Geology& geology, const SiteSurvey& survey, const Box& area,
                                  const Box& limits);

/// Whether a stack keeps off ways, buildings and fields.
bool is_clear_of_works(const RockStack& stack, const SiteSurvey& survey);

}  // namespace comarca
