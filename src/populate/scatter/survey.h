// What the rules of objects and markers look at, and testing a place against one.
#pragma once

#include "core/geometry/shape_index.h"
#include "populate/scatter/rules.h"
#include "populate/settlement/settlement.h"

namespace comarca {

/// The ground at a spacing that the recipe fixes, and the exact outlines of all that may run
/// between its samples. So a thing stands in the same place at any resolution, and in any window.
struct SiteSurvey {
  SampledGround ground;
  Grid<float> canopy;
  double relief;          ///< metres
  double floor;           ///< the altitude of height 0
  double sea_level;       ///< a share of the relief
  ShapeIndex shores{};    ///< the edges of all water that the samples show
  ShapeIndex channels{};  ///< rivers, at their widths
  ShapeIndex brooks{};    ///< the strips that they wander in, which only fine lattices show wet
  ShapeIndex ways{};
  ShapeIndex buildings{};

  /// Fills the indices with what lies on the ground's lattice.
  void index(const DrainedTerrain& terrain, const Settlement& settlement);

  /// Whether a thing may stand at `place`, `clearance` metres or more from ways and buildings.
  bool has_room(glm::dvec2 place, Footing footing, double clearance) const;
};

/// One rule over one survey, which must both outlive it.
class SiteFilter {
 public:
  SiteFilter(const SiteRule& rule, const SiteSurvey& survey, Seed seed);

  /// False if no place in `area` meets the rule. Quick.
  bool may_hold_in(const Box& area) const;
  /// How fully the ranges of the ground and the forest hold, from 0 to 1.
  float coverage_at(glm::dvec2 place) const { return coverage_.at(place); }
  bool has_distances_at(glm::dvec2 place) const { return has_distances_within(place, 0); }

 private:
  bool has_distances_within(glm::dvec2 place, double radius) const;

  const SiteRule& rule_;
  const SiteSurvey& survey_;
  Field coverage_;
};

}  // namespace comarca
