// The revisions that add, replace and remove stretches of road.
#pragma once

#include "world/revise/ways/way_planner.h"

namespace comarca {

/// Builds the road that the revision draws. An end near a way joins it. If both ends lie on one
/// way, or on a road and its branch, it replaces the stretch between them.
void draw_road(RevisionTask& task, WayNetwork& network, WayPlanner& planner);

/// The first and last points of the stretch of way round `middle` that has no junction, as far as
/// it lies within `area`.
std::pair<int, int> stretch_between_junctions(const WayNetwork& network, WayPoint middle,
                                              const Box& area);

}  // namespace comarca
