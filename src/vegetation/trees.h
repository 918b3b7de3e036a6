#pragma once

#include "climate/biomes.h"
#include "core/params.h"
#include "surface/ground.h"

namespace comarca {

constexpr int max_species = 8;
constexpr double most_attempts = 2e7;

enum class Sprite : std::uint8_t { conifer, broadleaf, birch, shrub, palm };

/// Where a species grows.
struct Habitat {
  double share = 1;
  Interval altitude{0, 1};
  Interval wetness{0, 1};
  double pioneer = 0;
  int seed = 0;
  std::vector<Biome> biomes{};
};

/// How a species looks. It has no effect on where trees stand.
struct SpeciesLook {
  Sprite sprite = Sprite::conifer;
  double height = 18;
  Colour tint{255, 255, 255};
  SourceFile file;
};

struct Species {
  std::string name = "tree";
  Habitat habitat;
  SpeciesLook look;
};

enum class Spacing : std::uint8_t { grid, sequence };

struct TreeParams {
  int count = 400000;
  double min_height = 0;
  double max_height = 0.55;
  double max_slope = 38;
  double density = 0;
  double tree_line = 40000;
  Spacing spacing = Spacing::grid;
  std::vector<Species> species;
};

Params describe(Habitat& habitat);
Params describe(SpeciesLook& look);
Params describe(TreeParams& params);

struct Tree {
  glm::dvec3 position;
  float width_scale;
  float height_scale;
  float rotation;  ///< degrees
  int species;

  bool operator==(const Tree&) const = default;
};

inline double southing(const Tree& tree) { return tree.position.z; }

/// Calls `work(tree)` for each, side by side.
template <class Work>
void for_each_tree(std::vector<Tree>& trees, Work work) {
  constexpr int trees_per_block = 2048;
  parallel_blocks(int(trees.size()), trees_per_block, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) work(trees[i]);
  });
}

/// Removes those for which `is_unwanted(tree)`, which is asked side by side.
template <class Unwanted>
void fell_trees(std::vector<Tree>& trees, Unwanted is_unwanted) {
  constexpr int felled = -1;
  for_each_tree(trees, [&](Tree& tree) {
    if (is_unwanted(tree)) tree.species = felled;
  });
  std::erase_if(trees, [](const Tree& tree) { return tree.species == felled; });
}

/// Orders trees from north to south. Those on one line keep their order.
void sort_southward(std::vector<Tree>& trees);

/// The trees inside `area`, standing on `ground`.
std::vector<Tree> stand_trees(const std::vector<Tree>& trees, const Ground& ground,
                              const Box& area);

}  // namespace comarca
