// The ground that each sketched plain, lake and sea takes.
#pragma once

#include "terrain/sketch/sketch.h"

namespace comarca {

/// An area for each outline among `strokes`, and null for the others. Where a later area overlaps a
/// lake, the lake's shore retreats.
std::vector<std::shared_ptr<const Area>> make_areas(std::span<const Stroke> strokes, Hash seed,
                                                    double side, const Box& limits);

/// Whether gentle banks round `area` would still stand above `ground` at the edge of its distance
/// field, and so end in a cliff. Only the edge within `limits` counts.
bool is_perched(const Area& area, const Field& ground, double side, const Box& limits);

/// Metres outside `area` over which the base land must rise from `ground` to hold it up.
float skirt_width(const Area& area, const Field& ground, double side);

}  // namespace comarca
