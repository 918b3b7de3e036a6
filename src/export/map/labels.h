#pragma once

#include "export/map/chart.h"

namespace comarca {

/// Pixels from a village's middle that its dot, or most of its houses, cover.
double symbol_radius(const Village& village, const Chart& chart);

/// Writes each place's name beside it, clear of the other names, the symbols and the `panel`. The
/// more important come first, and one for which no room is left is dropped.
void place_labels(const Region& region, const Path& panel, Chart& chart);

}  // namespace comarca
