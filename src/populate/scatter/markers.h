// Siting the markers that a rule asks for.
#pragma once

#include "populate/scatter/survey.h"

namespace comarca {

/// A point of interest in a world.
struct Marker {
  static constexpr int start_rule = -1;

  int rule;  ///< its index in the recipe's markers, or `start_rule` for a player's start
  glm::dvec2 place;

  bool is_start() const { return rule == start_rule; }
};

/// Whether the rule's ranges hold at `place`, and its pad has room there.
bool suits_marker(const MarkerRule& rule, const SiteFilter& filter, const SiteSurvey& survey,
                  glm::dvec2 place);

/// Up to `rule.count` places in `map`, at least its spacing apart. A greater count gives the same
/// places, and more.
Path site_markers(const MarkerRule& rule, Seed seed, const SiteSurvey& survey, const Box& map);

/// The places in `area` that a rule tries in an endless world: `rule.count` in each `tile`, as far
/// as its spacing allows.
Path marker_tries(const MarkerRule& rule, Hash seed, glm::dvec2 tile, const Box& area);

}  // namespace comarca
