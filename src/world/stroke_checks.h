#pragma once

#include "settlement/settlement.h"
#include "world/recipe.h"

namespace comarca {

constexpr int most_sketched = 256;
constexpr int most_edits = 100000;
constexpr int most_stroke_points = 4096;

/// Throws an InputError that names the first stroke which makes no sense.
void check_strokes(const Recipe& recipe);

/// A sentence for each sketched stroke on `terrain` that the land does not meet.
std::vector<std::string> unmet_strokes(const Strokes& sketch, const Box& limits, double side,
                                       double floor, double relief, const Terrain& terrain,
                                       const Settlement& settlement);

}  // namespace comarca
