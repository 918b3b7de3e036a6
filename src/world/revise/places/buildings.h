// Keeps the buildings of a zone sound when their ground, their lanes or the water change.
#pragma once

#include "populate/settlement/villages/village_context.h"
#include "world/revise/revision_task.h"

namespace comarca {

/// Metres from a building's middle to the farthest ground and trees that it affects.
constexpr double building_influence = 36;

/// The land with all that is built on it, for building more within `bounds`.
VillageContext context_in(const RevisionTask& task, const Box& bounds);

/// Marks a building's ground as disturbed.
void disturb_plot(RevisionTask& task, const Building& building);

/// Digs out the buildings in the zone that the earthworks of a changed way would bury.
void dig_out_disturbed(RevisionTask& task);

/// A building that can still stand rises or sinks with its lane. One that cannot, or that `redrawn`
/// selects, is built again on a free plot in the zone, and a remark counts those that find none.
void repair_villages(RevisionTask& task, const std::function<bool(glm::dvec2)>& redrawn = {});

}  // namespace comarca
