// Turns the pointer's way over the land into strokes.
#pragma once

#include "world/generator.h"

namespace comarca {

/// What the next stroke will be like.
struct Brush {
  StrokeKind kind = StrokeKind::ridge;
  double sketch_width = 0.25;  ///< of the map's side
  double summit = 0.75;        ///< of the relief
  double width = 0.03;         ///< of the map's side
  double height = 15;          ///< metres
  double strength = 1;
  std::string layer{};
  std::string species{};  ///< empty for a mixture

  double& width_share() { return is_edit(kind) ? width : sketch_width; }
};

/// One stroke, from the press of the button to its release. An edit is in the recipe all along, and
/// a stroke of the sketch from its end.
class Drawing {
 public:
  /// `shift` turns the brush into its opposite.
  Drawing(Brush brush, bool shift, const Recipe& recipe, const World& world, glm::dvec2 place);

  void extend(Recipe& recipe, glm::dvec2 place);
  /// Returns the stroke's index in its list, unless it is too short for its kind.
  std::optional<int> finish(Recipe& recipe, const World& world);

  const Stroke& stroke() const { return stroke_; }

 private:
  bool has_enough_points() const;

  Stroke stroke_;
  Path trace_;
  double tolerance_;  ///< metres by which the stroke may miss the trace
  std::optional<int> index_;
};

/// Writes the castle, village, lake, river or road at `place` into the recipe, so that it stays
/// under other sliders and seeds. Returns what it was, or nothing.
std::optional<std::string> pin_feature(Recipe& recipe, const Region& region, glm::dvec2 place,
                                       double reach);

}  // namespace comarca
