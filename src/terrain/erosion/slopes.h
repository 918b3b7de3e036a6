// Integrates slopes into heights: the lowest surface that rises from its outlets as a slope law
// says.
#pragma once

#include "terrain/hydrology/drainage.h"

#include "core/base/math.h"

namespace comarca {

/// How steeply the ground rises away from its outlets. All lengths are metres.
struct SlopeLaw {
  Grid<float> envelope;  ///< the surface that the ground rises toward
  Grid<float> rate;      ///< the fraction of its depth under the envelope that it rises in one cell
  Grid<float> steepest;  ///< the rise in one cell that the slope approaches but never reaches
  Grid<float> least_depth;  ///< added to the depth, so that ground above the envelope still drains
  Grid<float> lowest;       ///< a lower bound on the heights
};

/// The rise in one cell of ground that lies `depth` metres under the envelope. The other arguments
/// are those of `SlopeLaw`.
inline float slope_rise(float rate, float steepest, float depth, float least_depth) {
  const float wanted = rate * (std::max(depth, 0.0F) + least_depth);
  return wanted * steepest / std::sqrt(square(wanted) + square(steepest));
}

/// Lowers `height` until no slope is steeper than `law` allows.
Grid<float> sweep_slopes(const SlopeLaw& law, Grid<float> height);

/// Returns the heights that obey `law`. On entry, `height` must hold the heights of the outlets.
Grid<float> raise_slopes(const SlopeLaw& law, const Drainage& drainage, Grid<float> height);

/// Lowers cells until no slope is steeper than `rise` per cell. Given zeros on some cells and large
/// values elsewhere, this is a distance transform.
Grid<float> limit_rise(Grid<float> height, float rise);

}  // namespace comarca
