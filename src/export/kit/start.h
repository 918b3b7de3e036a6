// Where a walk begins: on a road or lane that leads into the first village or to a castle, or else
// on gentle, dry ground near the middle.
#pragma once

#include "export/raster_pass.h"

namespace comarca {

struct Start {
  glm::dvec2 place;
  glm::dvec2 facing;
};

/// The start on the land of `lattice`, all of which `region` holds.
Start find_start(const Region& region, const Lattice& lattice, Job& job);

/// The start on the land of `whole`, of which `tile` is one part. Of an endless world, this solves
/// only the regions up to the first village, so the cost does not grow with the number of tiles.
Start find_start_of_all_tiles(const ExportFolder& tile, const Lattice& whole);

}  // namespace comarca
