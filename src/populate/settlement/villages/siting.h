// Chooses where villages stand, and which form and building style each takes.
#pragma once

#include <vector>

#include "populate/settlement/placing.h"
#include "populate/settlement/roads/routes.h"
#include "populate/settlement/villages/village_context.h"
#include "terrain/climate/climate.h"

namespace comarca {

/// Scores candidate sites for villages with interest maps, after Emilien et al. (2012).
class VillageSiteFinder {
 public:
  /// `worn` marks the cells of the roads. With local siting, a site's score depends only on the
  /// land.
  VillageSiteFinder(const VillageContext& context, const Climate& climate,
                    const Settlement& settlement, const RouteMap& map, const Mask& worn,
                    SitingMethod method);

  /// Why a village cannot be centred at `place`, as in "too near a castle", or null if it can.
  const char* obstacle_at(glm::dvec2 place, const std::vector<Village>& others) const;
  bool has_room(glm::dvec2 place, const std::vector<Village>& others) const {
    return obstacle_at(place, others) == nullptr;
  }

  /// The best site for one more village, `apart` metres from the `others` if possible. Only sites
  /// that a lane can reach from the roads are considered.
  std::optional<glm::dvec2> best_site(int houses, double apart,
                                      const std::vector<Village>& others) const;

  /// The local maxima of the score, in order of merit.
  std::vector<glm::dvec2> local_sites() const;

  /// Makes a village without buildings, in the form and style that suit the place. With ranked
  /// siting, a village near a road is moved onto it.
  Village found(glm::dvec2 place, int houses, Hash seed) const;

 private:
  struct Site {
    glm::dvec2 place;
    float score;
    float room;     ///< the share of arable ground within a town's radius
    float harbour;  ///< 0 to 1: its suitability for a harbour
    float hill;     ///< 0 to 1: its suitability for a hill village
  };

  /// How much a place is a hilltop, from 0 to 1.
  float hill_at(glm::dvec2 place) const;

  const VillageContext& context_;
  const Climate& climate_;
  SitingMethod method_;
  Field prominence_;  ///< metres above the mean height of the land around
  std::vector<Site> sites_;
};

/// Villages that are placed by hand stand at least this many metres apart.
constexpr double least_villages_apart = 140;

}  // namespace comarca
