#pragma once

#include "land/map.h"
#include "settlement/roads.h"
#include "surface/ground.h"
#include "vegetation/forest.h"

namespace comarca {

constexpr int max_species = 8;

enum class Sprite : std::uint8_t { conifer, broadleaf, birch, shrub, palm };

/// Where a species grows.
struct Habitat {
  double share = 1;
  Interval altitude{0, 1};
  Interval wetness{0, 1};
  double pioneer = 0;
};

/// How a species looks. It has no effect on where trees stand.
struct SpeciesLook {
  Sprite sprite = Sprite::conifer;
  double height = 18;
  Colour tint{255, 255, 255};
  std::filesystem::path file;
};

struct Species {
  std::string name = "tree";
  Habitat habitat;
  SpeciesLook look;
};

struct TreeParams {
  int count = 400000;
  double min_height = 0;
  double max_height = 0.55;
  double max_slope = 38;
  std::vector<Species> species;
};

Params describe(Habitat& habitat);
Params describe(SpeciesLook& look);
Params describe(TreeParams& params);

/// The cache key of all that decides where trees stand.
Hash placement_key(Hash inputs, TreeParams params);

struct Tree {
  glm::dvec3 position;
  float width_scale;
  float height_scale;
  float rotation;  ///< degrees
  int species;

  bool operator==(const Tree&) const = default;
};

struct Woods {
  Lattice cells;            ///< the middles of the forest grid's cells
  Mask forest;              ///< the cells that have trees
  Field canopy;             ///< 0 to 1: how closed the crowns are
  std::vector<Tree> trees;  ///< from north to south, at height 0 until a patch stands them up
};

struct WoodsTask {
  const ForestParams& forest;
  const TreeParams& trees;
  Hash seed;
  const MapParams& map;
  Box area;          ///< the map, or the part of an endless world that is to have trees
  double sea_level;  ///< a share of the relief
  /// The ground at a spacing that the recipe fixes, so trees stay put at any resolution. In an
  /// endless world it reaches `forest_reach` past the area.
  const Ground& survey;
  const Settlement& settlement;
};

/// How far away a first tree can be and still matter, in metres.
double forest_reach(const ForestParams& forest, const MapParams& map);

/// Grows the forest grid and, unless `plant` is false, plants its trees.
Woods grow_woods(const WoodsTask& task, bool plant);

/// The trees inside `area`, standing on `ground`.
std::vector<Tree> stand_trees(const std::vector<Tree>& trees, const Ground& ground,
                              const Box& area);

}  // namespace comarca
