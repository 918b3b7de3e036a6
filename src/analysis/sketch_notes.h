// Checks the solved land against the sketch's guarantees (docs/design.md).
#pragma once

#include "world/generator.h"

namespace comarca {

/// A message for each stroke that `region` does not follow as it was drawn. Each begins with the
/// stroke's title, and gives the cause.
std::vector<std::string> unmet_strokes(const Region& region);

/// Like `unmet_strokes`, for the strokes that reach into `area` of an endless world. Only the land
/// under the strokes is solved, so the area may be of any size.
std::vector<std::string> unmet_strokes_in(const Recipe& recipe, const Box& area,
                                          Generator& generator, Job& job);

}  // namespace comarca
