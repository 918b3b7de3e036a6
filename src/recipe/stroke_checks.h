// The limits of strokes, and their validation.
#pragma once

#include "recipe/recipe.h"

namespace comarca {

constexpr int most_sketched = 256;
constexpr int most_revisions = 4096;
constexpr int most_edits = 100000;
constexpr int most_stroke_points = 4096;

/// Throws an InputError that names the first stroke which makes no sense.
void check_strokes(const Recipe& recipe);

constexpr bool is_span(StrokeKind kind) {
  return kind == StrokeKind::tunnel || kind == StrokeKind::arch;
}
/// The limits on the length of one of those, in metres.
constexpr Range lengths_of(StrokeKind span) {
  return span == StrokeKind::arch ? arch_lengths : tunnel_lengths;
}

}  // namespace comarca
