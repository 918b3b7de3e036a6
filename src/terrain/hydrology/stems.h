// Splits a network of channels into rivers, each of which follows its largest tributary upstream.
#pragma once

#include <vector>

#include "terrain/hydrology/drainage.h"

namespace comarca {

/// The kind of channel that runs through a cell.
enum Channel : std::uint8_t {
  no_channel,
  stream,
  lake_outflow,  ///< a stream that is kept however short it is
};

/// The main stem of one river or tributary, as cell indices.
struct Stem {
  std::vector<int> cells;  ///< from the source downstream
  int mouth;               ///< the receiver of the last cell
  int parent;              ///< the index of the stem that it joins, or -1
};

/// Splits `channels`, a grid of `Channel` values, into stems. A stem ends where it joins a larger
/// one, or reaches a cell marked in `still` (standing water). Stems shorter than `least_cells` are
/// dropped with their tributaries. A tributary is listed after the stem that it joins.
std::vector<Stem> find_stems(const Drainage& drainage, const Mask& channels, const Mask& still,
                             int least_cells);

}  // namespace comarca
