// Carries a revision across the edges of a wrapped map.
#pragma once

#include "world/revise/revision_task.h"

namespace comarca {

/// Leaves the country with one copy of each river, lake, way and building: the nearest to `place`.
/// A revision there then changes each of them once.
void fold_country(Country& country, Period period, glm::dvec2 place);

/// How many stream layers and imposed climates a country had before a revision.
struct LayerCounts {
  std::size_t streams;
  std::size_t climates;
};

/// Gives a folded country its copies again, and repeats in them all that `task` has changed.
void unfold_country(const RevisionTask& task, LayerCounts before);

}  // namespace comarca
