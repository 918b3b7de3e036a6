// Keeps the straits, isthmuses and passes that are narrower than a cell.
#pragma once

#include "analysis/cells/cell_grid.h"
#include "terrain/hydrology/drainage.h"

namespace comarca {

/// One kind of ground, such as the sea, both on fine samples and on the cells.
struct CorridorTask {
  const CellGrid& grid;
  const Grid<int>& cell_of;  ///< of each sample
  const Mask& samples;       ///< those of the kind
  std::vector<bool> cells;   ///< those of the kind
  std::vector<bool> locked;  ///< the cells that may not become so
  int least_saving;          ///< steps that a corridor must save
};

/// Returns the cells that must become of the kind, so that wherever its samples lead from one cell
/// to another, its cells do so too without a long detour. This is a greedy spanner (Althöfer et al.
/// 1993) of the shortest ways between the cells.
std::vector<int> find_corridors(CorridorTask task);

}  // namespace comarca
