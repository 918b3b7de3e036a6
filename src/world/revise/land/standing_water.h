// The lakes of a zone.
#pragma once

#include "world/revise/land/river_stretches.h"

namespace comarca {

/// The level nearest to `wanted` at which a lake within `edge` can take in the rivers that cross
/// it, and still drain into them. It makes a remark if that is another level.
float feasible_lake_level(RevisionTask& task, const LocalGround& ground, const Grid<float>& edge,
                          float wanted);

/// Makes the lakes at other levels draw back from the area within `edge`.
void clear_lakes_from(const Grid<float>& edge, float level, LocalGround& ground);

/// Fills the area within `edge` with water, and closes its rim.
void fill_lake(const Grid<float>& edge, float level, LocalGround& ground);

/// Levels the rivers through the lake within `edge`. If none leaves it, gives it an outlet.
void drain_lake(RevisionTask& task, const Grid<float>& edge, float level, LocalGround& ground);

/// A small lake at the level of `mouth`, at least `radius` metres from its middle to its shore.
void dig_pond(glm::dvec3 mouth, double radius, LocalGround& ground);

/// Drains a lake, and fills most of its bed.
void silt_up_lake(const Lake& lake, LocalGround& ground);

/// Raises the ground round the lakes that were there, where it has sunk below their water.
void keep_lake_rims(LocalGround& ground);

/// Lists the lakes of the terrain anew where `ground`, which it holds already, has changed them.
void retrace_lakes(RevisionTask& task, const LocalGround& ground);

}  // namespace comarca
