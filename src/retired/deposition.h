// Valley floors for version 1's erosion: lateral planation, sediment fill and lake basins.
#pragma once

#include "terrain/erosion/erosion.h"
#include "terrain/hydrology/drainage.h"

namespace comarca {

/// Lateral planation: flattens the valley floors along rivers, more widely for larger rivers.
/// Returns how much each cell belongs to a floor, from 0 to 1.
Grid<float> widen_floors(Field& height, const Drainage& drainage, const ErosionTask& task);

/// Buries each channel to a depth that grows with its drainage area, under a surface that rises
/// gently upstream. This gives level floors along rivers, and alluvial fans where small streams
/// join them. Returns each cell's sediment cover, from 0 to 1.
Grid<float> settle_sediment(Field& height, const Drainage& drainage, const ErosionTask& task);

/// The usual depth of a lake basin, as a fraction of the relief.
constexpr float basin_depth = 0.045F;

/// Chooses well separated sites for lake basins, on gently falling stretches of large valleys.
std::vector<Basin> site_basins(const Field& height, const Drainage& drainage,
                               const ErosionTask& task);

}  // namespace comarca
