// The scattered objects of a region.
#pragma once

#include "populate/scatter/objects.h"
#include "world/region.h"

namespace comarca {

/// The objects of each scatter rule, in the recipe's order.
using ScatteredObjects = std::vector<Keyed<std::vector<Object>>>;

/// The metres round an area that its region must also hold, for its objects to be right.
double scatter_reach(const Recipe& recipe);

/// Surveys `area` and `reach` metres round it. Without woods, the region has no canopy.
SiteSurvey survey_sites(const Region& region, const Box& area, double reach, Job& job);

/// It remembers its last survey and results, so that a changed rule costs only itself. For one
/// thread at a time.
class ObjectScatterer {
 public:
  /// The objects in `area`, at height 0. The region must have its woods.
  ScatteredObjects scatter(const Region& region, const Box& area, Job& job);
  /// Whether `scatter` would need no new survey.
  bool has_surveyed(const Region& region, const Box& area) const;

 private:
  Keyed<SiteSurvey> survey_;
  ScatteredObjects last_;
};

/// The objects of each rule that lie on `ground`, standing on it.
std::vector<std::vector<Object>> objects_on(const Region& region, const SampledGround& ground,
                                            Job& job);

}  // namespace comarca
