// Where a revision can act at most, known before any world is solved.
#pragma once

#include "recipe/recipe.h"

namespace comarca {

/// The box round `place` that holds all that a revision there builds or removes: a village with
/// its fields and lanes, a castle with its road, a lake, or a stretch of road.
Box site_bounds(const Recipe& recipe, glm::dvec2 place);

/// A box that holds a revision's zone, and all the ground that decides it.
Box revision_bounds(const Recipe& recipe, const Stroke& revision);

/// The copy of a revision whose middle lies on a wrapped map, with the nearest copy of its `from`.
Stroke on_the_map(const Stroke& revision, Period period);

/// `area`, with all the ground that decides what the revisions do in it.
Box ground_read_by_revisions(const Recipe& recipe, Box area);

}  // namespace comarca
