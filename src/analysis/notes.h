// The messages that tell the user where a world falls short of its recipe.
#pragma once

#include "world/generator.h"

namespace comarca {

/// A sentence for each thing that the recipe asked for and `region` lacks, with its cause. The
/// region must be solved in full, with or without its woods. It samples the ground.
std::vector<std::string> notes_on(const Region& region, Job& job);

/// The remarks of one revision, each with the revision's title.
std::vector<std::string> revision_notes(const Region& region, int revision);

/// The notes on the sketch and the revisions that reach into `area` of an endless world. Only the
/// land under those is solved, so the area may be of any size.
std::vector<std::string> notes_within(const Recipe& recipe, const Box& area, Generator& generator,
                                      Job& job);

}  // namespace comarca
