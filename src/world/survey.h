// Surveys of a region, from which its rock, objects and markers are sited.
#pragma once

#include "world/rock/layout.h"

namespace comarca {

/// Metres between a survey's samples.
double survey_spacing(const MapParams& map);
/// The metres round an area that its region must also hold, for its objects and rock to be right.
double survey_reach(const Recipe& recipe);

/// Surveys `area` and `reach` metres round it. Without woods, the region has no canopy.
SiteSurvey survey_sites(const Region& region, const Box& area, double reach, Job& job);

/// It remembers its last survey, and the rock on that. For one thread at a time.
class Surveyor {
 public:
  /// The key of all that a survey of `area` reads.
  static Hash key_of_land(const Region& region, const Box& area);
  static Hash key_of_rock(const Region& region, const Box& area);

  bool has_surveyed(const Region& region, const Box& area) const;
  const Keyed<SiteSurvey>& survey(const Region& region, const Box& area, Job& job);
  /// A recipe without rock needs no survey for this.
  const Keyed<RockLayout>& rock(const Region& region, const Box& area, Job& job);

 private:
  Keyed<SiteSurvey> survey_;
  Keyed<RockLayout> rock_;
};

}  // namespace comarca
