// Runs the forest rule on terrain, and turns its cells into single trees.
#pragma once

#include "core/geometry/shape_index.h"
#include "populate/settlement/settlement.h"
#include "populate/vegetation/forest.h"
#include "populate/vegetation/spacing.h"
#include "populate/vegetation/trees.h"

namespace comarca {

/// The forests of a region, as cells, as canopy cover and as single trees.
struct Woods {
  Lattice cells;            ///< the centres of the forest grid's cells
  Mask forest;              ///< the cells that have trees
  Field canopy;             ///< canopy cover, 0 to 1
  std::vector<Tree> trees;  ///< from north to south; at height 0 until `stand_trees` is called
  bool is_planted = false;  ///< whether single trees were asked for
};

inline std::size_t memory_use(const Woods& woods) {
  return bytes_in(woods.forest, woods.canopy.values, woods.trees);
}

/// The area and the grid of one forest stage.
struct ForestDomain {
  Box area;         ///< where single trees are placed
  Lattice cells;    ///< the corners of the forest grid's cells
  glm::dvec2 tile;  ///< metres: the size of the land that `trees.count` refers to
  bool plant;       ///< if false, only the canopy is made, and no single trees
  /// The places that forests start from. If unset, they are chosen among the open cells.
  std::optional<std::vector<glm::dvec2>> starts{};
  Keyed<Mask> grown{};  ///< the forest cells, if they are grown already
};

inline auto members_of(const ForestDomain& domain) {
  const auto& [area, cells, tile, plant, starts, grown] = domain;
  return std::tie(area, cells, tile, plant, starts, grown);
}

/// A species grows where its biomes have more than this share.
constexpr float least_biome_share = 0.3F;

/// Whether all four samples around `place` are at least 0.5 m above the water.
bool is_above_water(const SampledGround& survey, glm::dvec2 place);

/// Indexes the exact outlines of the rivers, brooks and roads in `area`, which may be narrow enough
/// to run between the samples of a survey.
ShapeIndex index_channels_and_roads(const DrainedTerrain& terrain, const Settlement& settlement,
                                    const Box& area);
/// Removes the trees that stand in any of the shapes.
void keep_clear_of(const ShapeIndex& shapes, std::vector<Tree>& trees);

/// Reduces the parameters to those that decide where trees stand: drops names and looks, and folds
/// the tree line into `max_height` and the density into `count`.
TreeParams placement_of(TreeParams trees, double relief, double floor, glm::dvec2 tile);

/// Draws `count` random places in each `tile` of the world, and returns those that lie in `area`.
std::vector<glm::dvec2> forest_starts(glm::dvec2 tile, const Box& area, int count, Seed seed);

/// The greatest distance, in forest cells, at which a first tree can affect the woods.
int forest_reach(const ForestParams& forest);

/// Grows the forests and places their trees. `survey` is the ground sampled at a spacing that the
/// recipe fixes, so that trees stay in place at any resolution. `sea_level` is a fraction of the
/// relief.
Woods grow_woods(TreeDistribution distribution, const ForestParams& forest, const TreeParams& trees,
                 Identity identity, Seed seed, double relief, double sea_level,
                 const ForestDomain& domain, const SampledGround& survey,
                 const DrainedTerrain& terrain, const Settlement& settlement);

}  // namespace comarca
