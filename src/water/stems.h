// Splits a network of channels into rivers, each of which follows its largest tributary upstream.
#pragma once

#include <vector>

#include "erosion/drainage.h"

namespace comarca {

/// What runs through a cell.
enum Channel : std::uint8_t {
  no_channel,
  stream,
  lake_outflow,  ///< a stream that is kept however short it is
};

struct Stem {
  std::vector<int> cells;  ///< from the source down
  int mouth;               ///< the cell after the last
  int parent;              ///< the index of the stem that it joins, or -1
};

/// A stem comes after the one that it joins. One ends where it reaches a cell that is `still`.
std::vector<Stem> find_stems(const Drainage& drainage, const Mask& channels, const Mask& still,
                             int least_cells);

}  // namespace comarca
