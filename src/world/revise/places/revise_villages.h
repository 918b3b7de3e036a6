// The revisions that add, move and remove villages.
#pragma once

#include "world/revise/revision_task.h"

namespace comarca {

/// The index of the village whose middle or buildings lie near `place`.
std::optional<int> village_near(const Settlement& settlement, glm::dvec2 place);

/// Adds the village of a `village` revision, or moves the one at its `from`. It opens the zone.
void place_village(RevisionTask& task);

/// The village that the task has built, or null if it has built none.
const Village* village_built_by(const RevisionTask& task);

/// Removes a village, its fields and the ways that serve it alone. It opens the zone.
void remove_village(RevisionTask& task, int village);

}  // namespace comarca
