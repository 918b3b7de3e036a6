#include "populate/vegetation/trees.h"
#include <numeric>

namespace comarca {

Params describe(Habitat& p) {
  using enum Rank;
  return {
      {"share", "Share", &p.share, "How common it is beside the other species.", main,
       within(0, 10), "", slider(0, 2)},
      {"altitude", "Altitude", &p.altitude,
       "Where it thrives in a forest: 0 is the foot of the trees' height band and 1 the tree line.",
       main, within(0, 1)},
      {"wetness", "Wetness", &p.wetness, "The ground that it thrives on in a forest.", more,
       within(0, 1)},
      {"pioneer", "Pioneer", &p.pioneer, "How much it keeps to forest edges.", more, within(0, 1)},
      {"biomes", "Biomes", list_of(&p.biomes),
       "The biomes that it grows in; all, if none is named.", more, within(0, biome_names.size()),
       "biomes"},
      {"seed", "Seed", &p.seed, "Another number puts its stands in other places.", more,
       within(0, 9999), "", slider(0, 99)},
  };
}

Params describe(SpeciesLook& p) {
  using enum Rank;
  return {
      {"sprite", "Sprite", Choice(&p.sprite, {"conifer", "broadleaf", "birch", "shrub", "palm"}),
       "A built-in picture.", main},
      {"height", "Height", &p.height, "Of a tree at scale 1.", main, within(0.1, 200), "m",
       slider(1, 40)},
      {"tint", "Tint", &p.tint, "Multiplies the picture's colour.", main},
      {"file", "Picture", &p.file, "Your own picture with alpha, for the built-in one."},
      {"model", "Model", &p.model,
       "A glTF file, scaled to the height. It wins over the picture and the sprite."},
  };
}

Params describe(TreeParams& p) {
  using enum Rank;
  const auto species = [](Species& one) {
    Params members{{"name", "Name", &one.name, "Names the species in exports.", main}};
    std::ranges::move(describe(one.look), std::back_inserter(members));
    std::ranges::move(describe(one.habitat), std::back_inserter(members));
    return Param{"", "Species", Group{members}};
  };
  return {
      {"count", "Attempts", &p.count,
       "Places tried over the whole map. Those that suit a tree, inside a forest if forests grow, "
       "get one.",
       main, within(0, most_attempts), "", slider(0, 1e6)},
      {"min_height", "Lowest", &p.min_height, "No tree stands below this share of the relief.",
       main, within(0, 1)},
      {"max_height", "Highest", &p.max_height, "No tree stands above this share of the relief.",
       main, within(0, 1)},
      {"max_slope", "Steepest slope", &p.max_slope, "No tree stands on steeper ground.", main,
       within(0, 90), "degrees"},
      {"tree_line", "Tree line", &p.tree_line,
       "No tree stands above this altitude, whatever the relief.", main, within(-40000, 40000), "m",
       slider(0, 4000)},
      {"density", "Density", &p.density,
       "Trees on a hectare of closed forest, whatever the map's size. Above 0 it replaces the "
       "number of attempts, up to their limit.",
       more, within(0, 10000), "a hectare", slider(0, 500)},
      {"spacing", "Spacing", Choice(&p.spacing, {"grid", "sequence"}),
       "With `sequence`, more attempts add trees and leave the others where they are. With `grid`, "
       "all move."},
      {"species", "Species", List(&p.species, species), "The kinds of tree.", more,
       within(1, max_species), "species"},
  };
}

void sort_southward(std::vector<Tree>& trees) {
  constexpr int trees_per_strip = 8;
  constexpr int strips_per_block = 512;
  if (trees.empty()) return;
  // A bucket sort: trees are dealt into narrow strips of the map, which are sorted in parallel.
  const int strips = int(trees.size()) / trees_per_strip + 1;
  const double north = southing(*std::ranges::min_element(trees, {}, southing));
  const double depth = southing(*std::ranges::max_element(trees, {}, southing)) - north;
  const auto strip_of = [&, per_metre = (strips - 1) / (depth + 1)](const Tree& tree) {
    return int((southing(tree) - north) * per_metre);
  };
  std::vector<int> starts(strips + 1);
  for (const Tree& tree : trees) ++starts[strip_of(tree)];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::pair<double, int>> order(trees.size());
  for (int i = 0; i < std::ssize(trees); ++i)
    order[--starts[strip_of(trees[i])]] = {southing(trees[i]), i};
  std::vector<Tree> sorted(trees.size());
  parallel_blocks(strips, strips_per_block, [&](int begin, int end) {
    for (int strip = begin; strip < end; ++strip)
      std::sort(order.begin() + starts[strip], order.begin() + starts[strip + 1]);
    for (int i = starts[begin]; i < starts[end]; ++i) sorted[i] = trees[order[i].second];
  });
  trees = std::move(sorted);
}

std::vector<Tree> stand_trees(const std::vector<Tree>& trees, const SampledGround& ground,
                              const Box& area) {
  const std::span band(std::ranges::lower_bound(trees, area.low.y, {}, southing),
                       std::ranges::lower_bound(trees, area.high.y, {}, southing));
  std::vector<Tree> standing;
  standing.reserve(band.size());
  std::ranges::copy_if(band, std::back_inserter(standing), [&](const Tree& tree) {
    return tree.position.x >= area.low.x && tree.position.x < area.high.x;
  });
  for_each_tree(standing,
                [&](Tree& tree) { tree.position.y = ground.height_at(on_map(tree.position)); });
  return standing;
}

}  // namespace comarca
