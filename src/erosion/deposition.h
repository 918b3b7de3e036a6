// What becomes of valley floors: sediment fills them, and basins are scooped into them.
#pragma once

#include "erosion/drainage.h"
#include "erosion/erosion.h"

namespace comarca {

/// Rivers swing sideways and plane their valleys flat, the wider the more water they carry.
/// Returns how much each cell belongs to such a floor.
Grid<float> widen_floors(Field& height, const Drainage& drainage, const ErosionTask& task);

/// Buries each channel to a depth that grows with its drainage area, under a surface that rises
/// gently upstream: level floors along rivers, and fans where small streams reach them.
/// Returns how well each cell is covered, from 0 to 1.
Grid<float> settle_sediment(Field& height, const Drainage& drainage, const ErosionTask& task);

/// The usual depth of a basin, as a share of the relief.
constexpr float basin_depth = 0.045F;

/// Chooses gently falling stretches of large valleys, well apart.
std::vector<Basin> site_basins(const Field& height, const Drainage& drainage,
                               const ErosionTask& task);

}  // namespace comarca
