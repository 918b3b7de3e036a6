// The trees that people plant.
#pragma once

#include "core/shape_index.h"
#include "vegetation/woods.h"

namespace comarca {

/// The roads, lanes and buildings, which no tree may stand on, with their margins.
ShapeIndex index_works(const Settlement& settlement, const Box& area);

/// As much of each species as decides where it is planted: its sprite and its height.
std::vector<SpeciesLook> planting_of(const std::vector<Species>& species);

/// `woods`, with the bushes and trees of the hedges, orchards and villages in `area`. Each is of
/// the species whose picture suits it best, scaled to its size. Like wild trees, they keep to the
/// trees' height band, the forest's mask and their species' biomes.
Woods plant_farmland(const Woods& woods, const TreeParams& trees,
                     const std::vector<SpeciesLook>& species, const ForestParams& forest,
                     double relief, const Terrain& terrain, const Settlement& settlement,
                     const Ground& survey, const Box& area);

}  // namespace comarca
