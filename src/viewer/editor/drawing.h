// Turns a drag of the pointer over the terrain into a stroke.
#pragma once

#include "world/generator.h"

namespace comarca {

/// The settings of the next stroke.
struct Brush {
  StrokeKind kind = StrokeKind::ridge;
  double sketch_width = 0.25;    ///< width of sketch strokes, as a fraction of the map's side
  double summit = 0.75;          ///< height of ridges and volcanoes, as a fraction of the relief
  double width = 0.03;           ///< width of edit strokes, as a fraction of the map's side
  bool revises = true;           ///< whether a stroke that could be sketched is a revision
  double revision_width = 0.09;  ///< width of revisions, as a fraction of the map's side
  double rise = 80;  ///< metres from the ground to the top of a ridge or volcano that is a revision
  double reach = default_reach;  ///< metres
  std::string biome = "forest";
  double height = 15;  ///< metres to raise or lower by
  double strength = 1;
  std::string layer{};    ///< the layer to paint
  std::string species{};  ///< the species to plant; empty for a mixture
  std::string rule{};     ///< the scatter rule to add or sweep; empty to sweep all
  double rock_width = 7;  ///< metres, of tunnels, arches and holes

  /// The width that applies to the current `kind`, in metres.
  double width_on(const MapParams& map) const;
  /// Sets it, within `width_limits`.
  void set_width(double metres, const MapParams& map);
};

/// The widths that a stroke may be given by hand, in metres.
Range width_limits(StrokeKind kind, const MapParams& map);

/// A stroke of a recipe.
struct StrokeIndex {
  StrokeRole role;
  int index;

  bool operator==(const StrokeIndex&) const = default;
};

/// A stroke in progress, from the press of the button to its release. An edit is written to the
/// recipe as it grows, and any other stroke when it is finished. An edit of the heights that meets
/// a river, a road or a village ends as a revision, so that those follow the new ground.
class StrokeInProgress {
 public:
  /// `shift` selects the brush's alternative: raise and lower swap, as do plant and clear, and
  /// scatter and sweep, while flatten and ramp become smooth.
  StrokeInProgress(const Brush& brush, bool shift, const Recipe& recipe, const World& world,
                   glm::dvec2 place);

  /// Adds the pointer's position, in metres on the map.
  void extend(Recipe& recipe, glm::dvec2 place);
  /// Returns nothing if the stroke has too few points for its kind.
  std::optional<StrokeIndex> finish(Recipe& recipe, const World& world);

  const Stroke& stroke() const { return stroke_; }

 private:
  bool has_enough_points() const;
  void take_heights_from(const World& world);

  Stroke stroke_;
  Path trace_;                ///< the pointer's positions before simplification
  double rise_;               ///< as in `Brush`
  double tolerance_;          ///< metres by which the stroke may deviate from the trace
  std::optional<int> index_;  ///< in `recipe.edits`, once the stroke is there
};

}  // namespace comarca
