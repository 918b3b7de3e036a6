// Castles that follow their hilltop.
#pragma once

#include "populate/settlement/castles/castles.h"

namespace comarca {

/// The radius in metres that castle plans are drawn at. They are then scaled to the real radius.
constexpr double planned_radius = 38;
/// In such a plan, the metres from the centre to the gate, and between the gate's two towers.
constexpr double gate_distance = 29;
constexpr double gate_span = 11.2;

/// Sets `castle.ward` to an outline that follows the edge of the hilltop, and `castle.ditch_floor`.
void fit_to_crag(Castle& castle, const DrainedTerrain& terrain);

/// Levels the ward and the approach to its gate, and cuts a scarp below the walls. The land beyond
/// the scarp is unchanged.
void shape_crag(const Castle& castle, Period period, const Lattice& lattice, Grid<float>& height);

}  // namespace comarca
