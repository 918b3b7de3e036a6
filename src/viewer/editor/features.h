// Picks what was generated, and turns a drag, a deletion or a pin of it into a revision.
#pragma once

#include "analysis/gazetteer.h"

namespace comarca {

/// A generated thing that the user has pointed at.
struct PickedFeature {
  /// `village`, `castle`, `lake`, `river` or `road`, or `shift` for a hill.
  StrokeKind kind;
  Path shape;     ///< its outline, its course, or its middle
  glm::dvec2 at;  ///< the point of it that was picked
  int index = 0;  ///< in the region's list of its kind. Lanes are counted after the roads
  /// The revision that built or last moved this village or castle, if one did.
  std::optional<int> revision{};

  bool is_outline() const { return kind == StrokeKind::lake || kind == StrokeKind::shift; }
};

/// The castle, village, river, road or lake at `place`, in that order. A line may be `reach` metres
/// away.
std::optional<PickedFeature> pick_feature(const Region& region, glm::dvec2 place, double reach);

/// The hill that `place` lies on, outlined along its foot.
std::optional<PickedFeature> pick_hill(const Region& region, glm::dvec2 place);

/// A revision of one point, such as a new village.
Stroke revision_at(StrokeKind kind, glm::dvec2 place);

/// A drag of a feature, from the press of the button to its release.
class FeatureDrag {
 public:
  FeatureDrag(PickedFeature feature, glm::dvec2 grip)
      : feature_(std::move(feature)), grip_(grip), index_(feature_.revision) {}

  /// Writes the revision that takes the feature along to `place`, and returns its index. A lake
  /// cannot be dragged.
  std::optional<int> update(Recipe& recipe, glm::dvec2 place);

 private:
  PickedFeature feature_;
  glm::dvec2 grip_;
  std::optional<int> index_;
};

/// The least reach with which a `shift` moves its whole landform.
double reach_for_shift(glm::dvec2 by, const MapParams& map);

/// Removes a feature by a revision. Returns false for a river or a hill, which cannot be removed.
bool remove_feature(Recipe& recipe, const PickedFeature& feature);

/// The index of the revision that pins a feature, if one does.
std::optional<int> find_pin(const Recipe& recipe, const Region& region,
                            const PickedFeature& feature);

/// Pins a feature with its name, size and form, unless it is pinned already. Returns the pin's
/// index.
int pin_feature(Recipe& recipe, const Region& region, const PickedFeature& feature);

/// Gives a place the user's name, and pins it. A blank name gives it back its own.
void rename_and_pin(Recipe& recipe, const Region& region, const PlaceName& place,
                    const std::string& name);

/// The number of revisions that `regrow_country` would turn into strokes of the sketch.
int count_sketchable(const Recipe& recipe);

/// Moves the revisions that a sketch can hold to the sketch, so that the whole country grows to fit
/// them.
void regrow_country(Recipe& recipe);

}  // namespace comarca
