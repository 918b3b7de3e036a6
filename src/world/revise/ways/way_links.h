// Builds new ways between those that a revision has parted.
#pragma once

#include "world/revise/ways/way_planner.h"

namespace comarca {

/// Links the ways that `joints` once connected and nothing connects now, as when their junction has
/// drowned. Makes a remark where no route is left.
void link_parted_ways(RevisionTask& task, const std::vector<Joint>& joints, WayNetwork& network,
                      WayPlanner& planner);

}  // namespace comarca
