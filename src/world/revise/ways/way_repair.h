// Keeps roads and lanes sound and joined when the ground or the water under them changes.
#pragma once

#include "world/revise/ways/way_planner.h"

namespace comarca {

/// A stretch whose ground has changed keeps its course if it can be graded again, and is routed
/// anew if not. A dead end that is under water is cut short.
void repair_ways(RevisionTask& task, WayNetwork& network, WayPlanner& planner);

/// Routes the ways that cross the ground of a new castle round it. A dead end there is cut short.
void lead_ways_round(const Castle& castle, WayNetwork& network, WayPlanner& planner);

/// Joins each end that has come apart from its way to that way again. `joints` were found before
/// the ways changed.
void rejoin_ways(const std::vector<Joint>& joints, WayNetwork& network, WayPlanner& planner);

}  // namespace comarca
