// Castles that follow their hilltop.
#pragma once

#include "populate/settlement/castles/castles.h"

namespace comarca {

/// Castles are planned at this radius in metres, and then scaled.
constexpr double planned_radius = 38;
/// The gate stands this many metres from the middle of such a plan, between towers this far apart.
constexpr double gate_distance = 29;
constexpr double gate_span = 11.2;

/// Draws the castle's ward along the edge of its hilltop.
void fit_to_crag(Castle& castle, const DrainedTerrain& terrain);

/// Levels the ward and the way to its gate, and cuts a scarp under the walls. The land beyond
/// stays.
void shape_crag(const Castle& castle, const Lattice& lattice, Grid<float>& height);

}  // namespace comarca
