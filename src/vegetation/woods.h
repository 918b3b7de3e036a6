// Runs the forest rule on terrain, and turns its cells into single trees.
#pragma once

#include "core/shape_index.h"
#include "settlement/settlement.h"
#include "vegetation/forest.h"
#include "vegetation/trees.h"

namespace comarca {

struct Woods {
  Lattice cells;            ///< the middles of the forest grid's cells
  Mask forest;              ///< the cells that have trees
  Field canopy;             ///< 0 to 1: how closed the crowns are
  std::vector<Tree> trees;  ///< from north to south, at height 0 until a patch stands them up
};

inline std::size_t memory_use(const Woods& woods) {
  return bytes_in(woods.forest, woods.canopy.values, woods.trees);
}

/// Where forests are wanted.
struct ForestDomain {
  Box area;         ///< gets trees
  Lattice cells;    ///< the corners of the forest grid's cells
  glm::dvec2 tile;  ///< metres: the size of the land that `trees.count` refers to
  bool plant;       ///< if not, there is a canopy and no single tree
  /// The places that forests start from, if they are decided already.
  std::optional<std::vector<glm::dvec2>> starts{};
};

inline auto members_of(const ForestDomain& domain) {
  const auto& [area, cells, tile, plant, starts] = domain;
  return std::tie(area, cells, tile, plant, starts);
}

/// A species grows where its biomes have more than this share.
constexpr float least_biome_share = 0.3F;

/// Whether a trunk there would be dry, by all four samples round it.
bool is_above_water(const Ground& survey, glm::dvec2 place);

/// Rivers and roads by their exact outlines, since they may run between the samples of a survey.
ShapeIndex index_channels_and_roads(const Terrain& terrain, const Settlement& settlement,
                                    const Box& area);
/// Removes the trees that stand in any of the shapes.
void keep_clear_of(const ShapeIndex& shapes, std::vector<Tree>& trees);

/// The parameters without names and looks, which have no effect on where trees stand, and with the
/// tree line and the density turned into `max_height` and `count`.
TreeParams placement_of(TreeParams trees, double relief, double floor, glm::dvec2 tile);

/// `count` random places in each `tile` of the world, as far as they lie in `area`.
std::vector<glm::dvec2> forest_starts(glm::dvec2 tile, const Box& area, int count, Hash seed);

/// How far away a first tree can be and still matter, in cells.
int forest_reach(const ForestParams& forest);

/// `survey` is the ground at a spacing that the recipe fixes, so trees stay put at any resolution.
/// `sea_level` is a share of the relief.
Woods grow_woods(const ForestParams& forest, const TreeParams& trees, Identity identity, Hash seed,
                 double relief, double sea_level, const ForestDomain& domain, const Ground& survey,
                 const Terrain& terrain, const Settlement& settlement);

}  // namespace comarca
