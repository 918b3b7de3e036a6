// Hard beds of rock, which stand out as cliffs with a bench above and talus below.
#pragma once

#include "core/base/hash.h"
#include "core/geometry/grid.h"

namespace comarca {

/// A column of rock, divided into members of one thickness. Each member has one hard bed, at a
/// height and of a strength of its own. Most are weak, so that few cliffs are seen together.
struct Column {
  Hash seed;
  float thickness;  ///< metres
  float weakest;    ///< from 0 to 1: the strength of its weakest beds, beside that of its strongest
};

struct Outcrops {
  Grid<float> rise;   ///< metres by which the beds raise or lower the slope
  Grid<float> talus;  ///< 1 just under a high cliff
};

/// How `column` shapes a slope. `level` is each sample's height in the column, and `blur` the
/// metres of height over which a cliff must rise there for the lattice to resolve it.
Outcrops crop_out(const Column& column, const Grid<float>& level, const Grid<float>& blur);

}  // namespace comarca
