#pragma once

#include "core/field.h"

namespace comarca {

/// What the simulation knows about the ground. The shares run from 0 to 1.
struct Masks {
  Grid<float> flow;        ///< 0 on a crest, 1 in a large river; logarithmic in drainage area
  Grid<float> sediment;    ///< 1 where settled ground hides the rock
  Grid<float> wetness;     ///< high where much water gathers on little slope
  Grid<float> curvature;   ///< 0 in a gully, 0.5 on a plane, 1 on a ridge
  Grid<float> bareness;    ///< how freely fine detail may change the ground
  Grid<float> slope_east;  ///< the gradient, a little smoothed
  Grid<float> slope_south;
};

/// `area` is the drainage area in cells.
Masks survey_masks(const Field& ground, const Grid<float>& area, Grid<float> sediment,
                   const Grid<float>& lake_level);

}  // namespace comarca
