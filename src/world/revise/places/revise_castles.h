// The revisions that add, move and remove castles, and the castles on ground that others change.
#pragma once

#include "world/revise/revision_task.h"
#include "world/revise/ways/way_network.h"

namespace comarca {

/// The index of the castle whose ground holds `place`.
std::optional<int> castle_near(const Settlement& settlement, glm::dvec2 place);

/// Adds the castle of a `castle` revision, or moves the one at its `from`. It opens the zone.
void place_castle(RevisionTask& task);

/// Removes a castle and the road that leads only to it. It opens the zone.
void remove_castle(RevisionTask& task, int castle);

/// Gives the castles inside the revision's outline the architecture of its seed.
void redraw_castles(RevisionTask& task);

/// Each castle in the zone rises or sinks with its ground, and the road in it too. One that is
/// flooded is removed, with a remark.
void resettle_castles(RevisionTask& task, WayNetwork& network);

}  // namespace comarca
