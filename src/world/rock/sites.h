// A region's caves and arches, with those that its edits draw, and the holes that they need.
#pragma once

#include "core/pipeline/tile_cache.h"
#include "world/region.h"

namespace comarca {

/// Sites them on the `unedited` region, so that no revision or edit moves one. Those that have lost
/// their ground in the `finished` region are left out.
Keyed<RockSites> find_rock_sites(const Region& unedited, const Region& finished, TileCache& cache,
                                 Job& job);

/// `area`, with the ground that decides the caves, tunnels and arches in it. `known` metres round
/// it are solved anyway.
Box ground_read_by_rock(const Recipe& recipe, const Box& area, double known);

/// 255 for each sample at which a heightmap is left out, with all the cells that touch it.
Grid<std::uint8_t> sample_holes(const Region& region, const Lattice& lattice);

}  // namespace comarca
