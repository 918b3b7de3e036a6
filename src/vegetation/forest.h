// Forests spread over a grid of cells from a few first trees.
#pragma once

#include "core/params.h"
#include "erosion/drainage.h"

namespace comarca {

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

/// Up to `count` distinct random cells among those marked in `open`. Asking for more keeps them.
std::vector<int> choose_starts(const Mask& open, int count, Hash seed);

/// Plants the starts. Then, in each pass, every soil cell with a tree among its eight neighbours
/// is sown with its own chance, and becomes a tree when the pass ends. The grid does not wrap.
/// `cells` says where the grid lies, on which the draws depend.
Mask grow_forest(const std::vector<int>& starts, const Grid<float>& chance, int passes, Hash seed,
                 const Lattice& cells);

}  // namespace comarca
