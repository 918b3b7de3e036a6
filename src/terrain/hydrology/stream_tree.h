// The streams of a D8 drainage as smooth curves, which do not keep to its grid.
#pragma once

#include "terrain/hydrology/drainage.h"

namespace comarca {

/// One point of a stream. Each cell that a stream runs through has one.
struct StreamNode {
  int cell;
  int next;         ///< the index of the node downstream; its own at an outlet
  int previous;     ///< the index of the largest node upstream; its own at a stream's head
  float area;       ///< drainage area in cells
  glm::vec2 place;  ///< in cells from the grid's first sample
};

/// The nodes of all streams, each before the node that it drains to.
using StreamTree = std::vector<StreamNode>;

/// A stream begins at each cell whose drainage area reaches `least_area`, in cells, and runs on to
/// its outlet. Nodes lie within about a cell of their cells.
StreamTree trace_streams(const Drainage& drainage, const Grid<float>& least_area);

}  // namespace comarca
