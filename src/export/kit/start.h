// Chooses the player's spawn point: on a road or lane that leads into the first village or to a
// castle, or else on gentle, dry ground near the middle.
#pragma once

#include "export/raster_pass.h"

namespace comarca {

/// A spawn point on the map, with the direction that the player faces.
struct Start {
  glm::dvec2 place;
  glm::dvec2 facing;
};

/// Finds the spawn point within `lattice`, which `region` must cover.
Start find_spawn_point(const Region& region, const Lattice& lattice, Job& job);

/// Finds the spawn point of a tiled export, whose lattice is `whole`. In an endless world, this
/// solves only the regions up to the first village, so the cost does not grow with the number of
/// tiles.
Start find_spawn_point_of_all_tiles(const ExportFolder& tile, const Lattice& whole);

}  // namespace comarca
