// Where the rock of an area stands, before it has meshes.
#pragma once

#include "populate/rock/waterfalls.h"
#include "populate/vegetation/trees.h"
#include "world/region.h"

namespace comarca {

/// An endless world of very small regions grows none, for one crag would need thousands solved.
bool has_room_for_rock(const MapParams& map);
bool has_rock(const Recipe& recipe);
Bedding bedding_of(const Recipe& recipe);
Geology geology_of(const Region& region);
/// The metres round an area that decide its rock.
double rock_reach(const Recipe& recipe);

struct RockLayout {
  std::vector<RockStack> stacks;
  std::vector<Waterfall> waterfalls;
  ShapeIndex
      footprint;  ///< of those, of arches, of holes, and of the rock round the mouths of passages

  /// Whether a thing at `place` would stand in rock, or on ground that is left out.
  bool covers(glm::dvec2 place) const { return footprint.any_within(place, 0.5).has_value(); }
  /// `trees` without those that it covers.
  std::vector<Tree> spare(std::vector<Tree> trees) const;
};

/// All rock that reaches into `area`. The survey must cover `rock_reach` more.
RockLayout lay_out_rock(const Region& region, const SiteSurvey& survey, const Box& area);

}  // namespace comarca
