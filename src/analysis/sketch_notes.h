// Measures the solved land against the promises of the sketch (docs/design.md).
#pragma once

#include "world/generator.h"

namespace comarca {

/// A sentence for each stroke of the sketch that `region` does not meet, or meets otherwise than it
/// was drawn. Each begins with the stroke's title, and gives the cause.
std::vector<std::string> unmet_strokes(const Region& region);

/// Those sentences for the strokes that reach into `area` of an endless world. Only the land under
/// the strokes is solved, so the area may be of any size.
std::vector<std::string> unmet_strokes_in(const Recipe& recipe, const Box& area,
                                          Generator& generator, Job& job);

}  // namespace comarca
