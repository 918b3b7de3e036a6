// What the erosion methods share that balance uplift against streams: the envelope that the land
// rises toward, its valley floors and its outlets.
#pragma once

#include "terrain/erosion/erosion.h"
#include "terrain/erosion/network.h"
#include "terrain/erosion/slopes.h"

namespace comarca {

/// How a method's hills answer the base land and its uplift.
struct UpliftRules {
  float on_a_plain;  ///< of the relief: the least depth under the envelope
  double of_fall;    ///< of the base's usual fall in one valley size, which is added to that
  float steepening;  ///< of the slopes, for an uplift as great as the base's height
  float flattest;    ///< the least factor on the hills of subsiding ground
  double reach;      ///< valley sizes over which the uplift is smoothed
  float gain;        ///< metres of uplift for each metre that the land lacks
  float greatest;    ///< of the base's height: the most uplift
};

/// The side of a square as large as `area`, a drainage area in cells, in units of `valley_size`.
float basin_width(float area, const Lattice& lattice, const ErosionTask& task);

/// The distance in metres to the nearest valley floor, negative on a floor. Floors widen with their
/// river, most of all in the lowlands.
Grid<float> floor_distances(const ErosionTask& task, const NetworkLevel& level,
                            const Grid<float>& height);

/// The slope law's `least_depth`. It gives even a basin's floor low hills, which are higher where
/// the surrounding land is rugged.
Grid<float> least_depths(const UpliftRules& rules, const ErosionTask& task, const Grid<float>& base,
                         const Lattice& lattice);

/// `law` adjusted for an `uplift` in metres. Rising ground also gets steeper, and subsiding ground
/// loses its hills.
SlopeLaw uplifted(const UpliftRules& rules, SlopeLaw law, const Grid<float>& uplift,
                  const Grid<float>& base, float relief);

/// Gives back what the streams have cut from `base` as a broad `uplift`, so that the base's large
/// forms stay.
void fit_uplift(const UpliftRules& rules, const ErosionTask& task, const Grid<float>& base,
                const Field& height, Grid<float>& uplift);

/// The base land, with each river lowered to the floors of the basins that it drains. Otherwise
/// those would silt up to their brims, as plains without valleys.
Grid<float> with_passes(Grid<float> base, const NetworkLevel& level, const ErosionTask& task);

/// The initial heights of the coarsest level's outlets. Where streams leave the grid, they have cut
/// about as deep as inside it.
Grid<float> first_outlets(const Grid<float>& base, const NetworkLevel& level,
                          const ErosionTask& task);

}  // namespace comarca
