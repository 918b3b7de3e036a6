// The forest rule: a stochastic cellular automaton that spreads forests from a few first trees.
#pragma once

#include "core/geometry/seed.h"
#include "core/pipeline/params.h"
#include "terrain/hydrology/drainage.h"

namespace comarca {

/// The recipe's forest settings. `describe` gives their meanings and limits.
struct ForestParams {
  bool enabled = true;
  int grid = 128;
  int starts = 80;
  int passes = 13;
  double spread = 0.5;
  double fussiness = 1;
  MaskPicture mask{};
};

Params describe(ForestParams& params);

/// Up to `count` distinct random cells among those marked in `open`. A greater `count` gives the
/// same cells, and more.
std::vector<int> choose_starts(const Mask& open, int count, Seed seed);

/// Plants the `starts`, and returns the cells that have trees after `passes` passes. In each pass,
/// every bare cell with a tree among its eight neighbours is sown with its own `chance`, and
/// becomes a tree when the pass ends. The grid does not wrap. The random draws depend on each
/// cell's world-wide position in `cells`.
Mask grow_forest(const std::vector<int>& starts, const Grid<float>& chance, int passes, Seed seed,
                 const Lattice& cells);

}  // namespace comarca
