// The valleys of planned rivers. They are functions of position, so regions that are solved apart
// agree on them.
#pragma once

#include "terrain/base/constraints.h"

namespace comarca {

/// The nearest planned river.
struct Bank {
  float distance;  ///< metres from the water's edge; negative in the water
  float surface;   ///< `no_water` if none is within reach
  float width;
};

/// The steepest grade of a sketched river that is no torrent.
constexpr double steepest_river_grade = 0.14;

/// Whether a sketched river is steeper than that for more than a single fall.
bool is_torrent(const River& river);

Grid<Bank> nearest_banks(const std::vector<River>& rivers, const Lattice& lattice, double reach);

/// How far to lower `base` for valleys that are `reach` metres from river to rim.
Grid<float> valley_depths(const std::vector<River>& rivers, const Lattice& lattice,
                          const Grid<float>& base, double reach);

}  // namespace comarca
