// Tree species and their parameters, and lists of single trees.
#pragma once

#include "core/pipeline/params.h"
#include "populate/ground/sampled_ground.h"
#include "terrain/climate/biomes.h"

namespace comarca {

constexpr int max_species = 16;
/// The limit of `TreeParams::count`.
constexpr double most_attempts = 2e7;

/// The built-in shape of a species.
enum class Sprite : std::uint8_t { conifer, broadleaf, birch, shrub, palm };

/// Where a species grows. `describe` gives the members' meanings and limits.
struct Habitat {
  double share = 1;
  Interval altitude{0, 1};
  Interval wetness{0, 1};
  double pioneer = 0;
  int seed = 0;
  std::vector<Biome> biomes{};
};

/// How a species looks. It has no effect on where wild trees stand.
struct SpeciesLook {
  Sprite sprite = Sprite::conifer;
  double height = 18;
  Colour tint{255, 255, 255};
  SourceFile file;
  SourceFile model{};
};

struct Species {
  std::string name = "tree";
  Habitat habitat;
  SpeciesLook look;
};

/// The point distribution of trees: `plant_on_grid` or `plant_in_sequence`.
enum class Spacing : std::uint8_t { grid, sequence };

/// The recipe's tree settings. `describe` gives their meanings, units and limits.
struct TreeParams {
  int count = 400000;        ///< candidate positions on the map; only suitable ones get a tree
  double min_height = 0;     ///< the lowest ground with trees, as a fraction of the relief
  double max_height = 0.55;  ///< the highest ground with trees, as a fraction of the relief
  double max_slope = 38;
  double density = 0;        ///< trees per hectare of closed forest; above 0, replaces `count`
  double tree_line = 40000;  ///< metres of altitude above which no tree stands
  Spacing spacing = Spacing::grid;
  std::vector<Species> species;
};

Params describe(Habitat& habitat);
Params describe(SpeciesLook& look);
Params describe(TreeParams& params);

/// One tree. Its scales multiply the size of its species.
struct Tree {
  glm::dvec3 position;
  float width_scale;
  float height_scale;
  float rotation;  ///< degrees
  int species;     ///< index into `TreeParams::species`

  bool operator==(const Tree&) const = default;
};

/// A tree's z coordinate: the key that lists of trees are sorted by.
inline double southing(const Tree& tree) { return tree.position.z; }

/// Calls `work(tree)` for each tree, in parallel.
template <class Work>
void for_each_tree(std::vector<Tree>& trees, Work work) {
  constexpr int trees_per_block = 2048;
  parallel_blocks(int(trees.size()), trees_per_block, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) work(trees[i]);
  });
}

/// Removes the trees for which `is_unwanted(tree)` is true. The predicate is called in parallel.
template <class Unwanted>
void fell_trees(std::vector<Tree>& trees, Unwanted is_unwanted) {
  constexpr int felled = -1;
  for_each_tree(trees, [&](Tree& tree) {
    if (is_unwanted(tree)) tree.species = felled;
  });
  std::erase_if(trees, [](const Tree& tree) { return tree.species == felled; });
}

/// Sorts trees from north to south. The sort is stable.
void sort_southward(std::vector<Tree>& trees);

/// Returns the trees inside `area`, with their heights set from `ground`. `trees` must be sorted
/// from north to south.
std::vector<Tree> stand_trees(const std::vector<Tree>& trees, const SampledGround& ground,
                              const Box& area);

}  // namespace comarca
