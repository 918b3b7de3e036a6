// Label placement for the map.
#pragma once

#include "export/map/chart.h"

namespace comarca {

constexpr Colour marker_ink(92, 44, 128);
constexpr Colour rock_ink(66, 52, 40);
constexpr double marker_symbol_radius = 7;  // points

/// The radius, in pixels, of a village's dot or of the area that holds most of its houses.
double symbol_radius(const Village& village, const Chart& chart);

/// Adds each place's name beside it, clear of other labels, the symbols and the legend's `panel`.
/// Placement is greedy in order of importance, and a label that fits nowhere is dropped.
void place_labels(const Region& region, const Path& panel, Chart& chart);

}  // namespace comarca
