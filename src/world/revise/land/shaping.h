// The broad form that each kind of revision gives the ground, before erosion and water.
#pragma once

#include "world/revise/land/local_ground.h"

namespace comarca {

/// How erosion should treat a new form.
struct NewForm {
  Grid<float> erosion;  ///< from 0, where the form must stay as it is, to 1
  double scale;         ///< metres from its top to its foot. Its valleys are narrower than this
};

/// The altitude that a revision asks for at a place, as metres above the map's floor.
float wanted_height(const RevisionTask& task, glm::dvec2 place);

/// Metres from the shore or edge of a revision's outline, negative inside. It wanders a little.
Grid<float> edge_distances(const RevisionTask& task, const LocalGround& ground);

NewForm raise_ridge(const RevisionTask& task, LocalGround& ground);
/// Brings a ridge's crest back to its height after erosion.
void restore_crest(const RevisionTask& task, LocalGround& ground);
NewForm lower_valley(const RevisionTask& task, LocalGround& ground);
NewForm raise_volcano(const RevisionTask& task, LocalGround& ground);
/// Returns the crater's cells.
Mask cut_crater(const RevisionTask& task, LocalGround& ground);
/// The level nearest to `wanted` that the banks of the area within `edge` can reach in the zone. It
/// makes a remark that ends in `consequence` if that is another level.
float level_within_reach(RevisionTask& task, const Grid<float>& edge, float wanted,
                         const char* consequence, const LocalGround& ground);

/// Levels the ground within `edge` to `level`. A `depth` in metres makes it the bed of water.
NewForm level_area(const RevisionTask& task, const Grid<float>& edge, float level, float depth,
                   LocalGround& ground);
NewForm shift_landform(RevisionTask& task, LocalGround& ground);
NewForm redraw_landform(const RevisionTask& task, LocalGround& ground);
/// Applies a brush that changes heights.
void apply_brush(const RevisionTask& task, LocalGround& ground);

}  // namespace comarca
