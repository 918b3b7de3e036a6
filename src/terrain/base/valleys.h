// The valleys of planned rivers. They are functions of position, so regions that are solved apart
// agree on them.
#pragma once

#include "terrain/base/constraints.h"

namespace comarca {

/// The planned river that is nearest to a sample.
struct Bank {
  float distance;  ///< the height of its water, or `no_water` if none is within reach
  float surface;   ///< metres
  float width;
};

/// The steepest grade (rise over run) of a sketched river, unless it is a torrent.
constexpr double steepest_river_grade = 0.14;

/// Whether a sketched river exceeds `steepest_river_grade` on two segments in a row.
bool is_torrent(const River& river);

/// Finds the nearest river to each sample, within `reach` metres of the water's edge.
Grid<Bank> nearest_banks(const std::vector<River>& rivers, const Lattice& lattice, double reach);

/// The metres by which to lower `base` to make valleys that are `reach` metres from river to rim.
Grid<float> valley_depths(const std::vector<River>& rivers, const Lattice& lattice,
                          const Grid<float>& base, double reach);

}  // namespace comarca
