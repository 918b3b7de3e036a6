// Digs the basins that lakes lie in.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

/// Lowers `height` by a smooth bowl with an irregular outline for each of the lake `basins`.
void sink_basins(Field& height, const std::vector<Basin>& basins, const ErosionTask& task);

}  // namespace comarca
