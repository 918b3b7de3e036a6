#pragma once

#include <vector>

#include "populate/settlement/roads/routes.h"
#include "populate/settlement/villages/locality.h"
#include "terrain/climate/climate.h"

namespace comarca {

/// Judges places for villages, after Emilien et al. (2012).
class VillageSurvey {
 public:
  /// `worn` marks the cells of the roads.
  VillageSurvey(const Locality& locality, const Climate& climate, const Settlement& settlement,
                const RouteMap& map, const Mask& worn);

  /// Why a village cannot have its middle there, as in "too near a castle", or null.
  const char* obstacle_at(glm::dvec2 place, const std::vector<Village>& others) const;
  bool has_room(glm::dvec2 place, const std::vector<Village>& others) const {
    return obstacle_at(place, others) == nullptr;
  }

  /// The best place for one more village, at least `apart` from the `others` where it can be. Only
  /// places that a lane can reach from the roads are given.
  std::optional<glm::dvec2> best_site(int houses, double apart,
                                      const std::vector<Village>& others) const;

  /// A village without buildings, in the form that suits the place. One near a road moves onto it.
  Village found(glm::dvec2 place, int houses, Hash seed) const;

 private:
  struct Site {
    glm::dvec2 place;
    float score;
    float room;     ///< the share of gentle ground within a town's reach
    float harbour;  ///< 0 to 1: how well it would do as one
    float hill;
  };

  float hill_at(glm::dvec2 place) const;

  const Locality& locality_;
  const Climate& climate_;
  Field command_;  ///< metres above the land around
  std::vector<Site> sites_;
};

/// Villages that are placed by hand stand at least this many metres apart.
constexpr double least_villages_apart = 140;

}  // namespace comarca
