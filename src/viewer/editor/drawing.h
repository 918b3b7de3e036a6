// Turns a drag of the pointer over the terrain into a stroke.
#pragma once

#include "world/generator.h"

namespace comarca {

/// The settings of the next stroke.
struct Brush {
  StrokeKind kind = StrokeKind::ridge;
  double sketch_width = 0.25;  ///< width of sketch strokes, as a fraction of the map's side
  double summit = 0.75;        ///< height of ridges and volcanoes, as a fraction of the relief
  double width = 0.03;         ///< width of edit strokes, as a fraction of the map's side
  double height = 15;          ///< metres to raise or lower by
  double strength = 1;
  std::string layer{};    ///< the layer to paint
  std::string species{};  ///< the species to plant; empty for a mixture

  /// The width that applies to the current `kind`.
  double& width_fraction() { return is_edit(kind) ? width : sketch_width; }
};

/// A stroke in progress, from the press of the button to its release. An edit stroke is written to
/// the recipe as it grows; a sketch stroke only when it is finished.
class StrokeInProgress {
 public:
  /// `shift` selects the brush's alternative: raise and lower swap, as do plant and clear, while
  /// flatten and ramp become smooth.
  StrokeInProgress(Brush brush, bool shift, const Recipe& recipe, const World& world,
                   glm::dvec2 place);

  /// Adds the pointer's position, in metres on the map.
  void extend(Recipe& recipe, glm::dvec2 place);
  /// Returns the stroke's index in `recipe.edits` or `recipe.sketch`, or nothing if it has too few
  /// points for its kind.
  std::optional<int> finish(Recipe& recipe, const World& world);

  const Stroke& stroke() const { return stroke_; }

 private:
  bool has_enough_points() const;

  Stroke stroke_;
  Path trace_;                ///< the pointer's positions before simplification
  double tolerance_;          ///< metres by which the stroke may deviate from the trace
  std::optional<int> index_;  ///< in `recipe.edits`, once the stroke is there
};

/// Writes the generated castle, village, lake, river or road within `reach` metres of `place` into
/// the recipe, so that it survives changes of parameters and seed. Returns the name of its kind, or
/// nothing if no feature is there.
std::optional<std::string> pin_feature(Recipe& recipe, const Region& region, glm::dvec2 place,
                                       double reach);

}  // namespace comarca
