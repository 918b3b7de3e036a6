// Cultivated trees and bushes: hedgerows, orchards and the shade trees of villages.
#pragma once

#include "core/geometry/shape_index.h"
#include "populate/vegetation/woods.h"

namespace comarca {

/// Indexes the ground in `area` that no tree may stand on: roads, lanes, buildings and village
/// fixtures, each with a margin.
ShapeIndex index_works(const Settlement& settlement, const Box& area);

/// Reduces each species to its sprite and height, which are all that `plant_farmland` reads, so
/// that changing a tint does not rerun that stage.
std::vector<SpeciesLook> planting_of(const std::vector<Species>& species);

/// Returns `woods` plus the bushes and trees of the hedges, orchards and villages in `area`. Each
/// uses the species whose sprite suits it best, scaled to size. Like wild trees, they respect the
/// trees' height band, the forest's mask and their species' biomes.
Woods plant_farmland(const Woods& woods, const TreeParams& trees,
                     const std::vector<SpeciesLook>& species, const ForestParams& forest,
                     double relief, const DrainedTerrain& terrain, const Settlement& settlement,
                     const SampledGround& survey, const Box& area);

}  // namespace comarca
