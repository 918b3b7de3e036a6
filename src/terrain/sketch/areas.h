// Turns the outlines of sketched plains, lakes and seas into signed distance fields.
#pragma once

#include "terrain/sketch/sketch.h"

namespace comarca {

/// Returns an area for each outline among `strokes`, and null for the others. Where a later area
/// overlaps a lake, the lake's shore retreats. `side` is the map's width in metres.
std::vector<std::shared_ptr<const Area>> make_areas(std::span<const Stroke> strokes, Seed seed,
                                                    double side, const Box& limits);

/// Whether gentle banks round `area` would still stand above `ground` at the edge of its distance
/// field, and so end in a cliff. Only the edge within `limits` counts.
/// `side` is the map's width in metres.
bool is_perched(const Area& area, const Field& ground, double side, const Box& limits);

/// The width in metres of the slope outside `area` that raises `ground` to its level.
/// `side` is the map's width in metres.
float skirt_width(const Area& area, const Field& ground, double side);

}  // namespace comarca
