// A solved world, or a solved part of an endless one.
#pragma once

#include <memory>

#include "populate/rock/rock_sites.h"
#include "populate/scatter/markers.h"
#include "recipe/recipe.h"
#include "world/revise/outcome.h"
#include "world/sample/ground_source.h"

namespace comarca {

/// All that needs the whole picture, solved on a grid that the recipe fixes. Its parts are
/// immutable, and shared with other regions whose recipes differ only in later stages.
struct Region {
  Recipe recipe;
  Keyed<BaseLand> base;
  Keyed<DrainedTerrain> terrain;
  Keyed<Settlement> settlement;
  Keyed<GroundSource> ground_source;                 ///< those three, as sampling reads them
  Keyed<Woods> woods{};                              ///< none in a bare region
  std::shared_ptr<const RevisionHistory> history{};  ///< null if the recipe has no revisions
  std::vector<Marker> markers{};                     ///< none in a preview
  Strokes pads{};  ///< the edits that level and clear the markers' pads, before the recipe's own
  Keyed<RockSites> rock_sites = keyed(RockSites(), 0);  ///< none in a preview
  double fairness = 0;  ///< the poorest start's score over the richest's; 0 without starts

  const Keyed<DrainedTerrain>& unrevised_terrain() const {
    return history ? history->terrain : terrain;
  }
  Seed seed() const { return recipe.world_seed(); }
};

}  // namespace comarca
