// Heights from slopes: the lowest surface that rises from its outlets as steeply as a law says.
#pragma once

#include "erosion/drainage.h"

namespace comarca {

/// How steeply the ground rises away from its outlets. All lengths are metres.
struct SlopeLaw {
  Grid<float> envelope;     ///< the surface that the ground rises toward
  Grid<float> rate;         ///< the share of its depth under the envelope that it rises in one cell
  Grid<float> steepest;     ///< the rise in one cell that it never quite reaches
  Grid<float> least_depth;  ///< added to that depth, so that ground above the envelope still drains
  Grid<float> lowest;       ///< the ground is nowhere lower than this
};

/// The heights that obey `law`. Those of the cells that drain nowhere are given in `height`.
Grid<float> raise_slopes(const SlopeLaw& law, const Drainage& drainage, Grid<float> height);

/// Lowers each cell until it stands at most `rise` above any other for each cell between them.
/// Given zeros on some cells and large values elsewhere, that is the distance to those cells.
Grid<float> limit_rise(Grid<float> height, float rise);

}  // namespace comarca
