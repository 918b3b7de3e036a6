// Carves valleys into the base land, from a coarse grid to a fine one.
#pragma once

#include <functional>

#include "core/field.h"
#include "core/job.h"
#include "core/params.h"
#include "erosion/valleys.h"

namespace comarca {

struct ErosionParams {
  bool enabled = true;
  double strength = 0.6;
  double valley_size = 500;
  double talus_angle = 38;
  double sediment = 0.5;
  double soil = 0.5;
  double strata = 0.15;
  double detail = 0.5;
  double basins = 0.5;
};

Params describe(ErosionParams& params);

/// The land on the simulation's grid.
struct Land {
  Field height;          ///< metres; reaches a little past the lattice that was asked for
  Grid<float> sediment;  ///< 0 to 1, on the same samples
};

struct ErosionTask {
  ErosionParams params;
  Hash seed;
  std::function<Grid<float>(const Lattice&)> base;
  Lattice lattice;  ///< the map's, or one region's: the levels are this and its halvings
  float relief;
  float sea_level;  ///< metres; far below 0 where there is no sea
  double spacing;   ///< the level to stop at. A coarse one has the same valleys, but the smallest
  const Trunks* trunks = nullptr;  ///< only in an endless world
  Box window{};                    ///< the part of that world to solve
};

/// The coarser lattice, nested in `lattice`, that a draft stops at.
Lattice draft_lattice(const Lattice& lattice);

Land erode(const ErosionTask& task, Job& job);

}  // namespace comarca
