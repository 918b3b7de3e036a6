#include "populate/vegetation/forest.h"

namespace comarca {

Params describe(ForestParams& p) {
  using enum Rank;
  return {
      {"enabled", "Grow forests", &p.enabled, "Off, trees are scattered at random.", main},
      {"starts", "First trees", &p.starts, "Cells that a forest starts from.", main,
       within(0, 100000), "", slider(0, 400)},
      {"passes", "Growth passes", &p.passes, "Each pass lets the forests spread by one cell.", main,
       within(0, 256), "", slider(0, 60)},
      {"spread", "Spread", &p.spread, "The chance that a cell beside a tree is sown in a pass.",
       main, within(0, 1)},
      {"fussiness", "Fussiness", &p.fussiness,
       "How much height, slope and wetness scale that chance. At 0, only water stops a forest.",
       more, within(0, 1)},
      {"mask", "Mask", &p.mask.file,
       "A grey picture, laid over the map. Trees stand only where it is light."},
      {"grid", "Cells", &p.grid, "Cells of the forest grid and the tile map along the longer side.",
       more, within(1, 1024), "", slider(16, 256)},
  };
}

std::vector<int> choose_starts(const Mask& open, int count, Seed seed) {
  std::vector<std::pair<Hash, int>> lots;
  for (int cell = 0; cell < open.size(); ++cell) {
    if (open[cell] != 0) lots.emplace_back(mix(seed, cell), cell);
  }
  const auto chosen = lots.begin() + std::min<std::ptrdiff_t>(count, std::ssize(lots));
  std::ranges::partial_sort(lots, chosen);
  std::vector<int> starts;
  for (auto lot = lots.begin(); lot != chosen; ++lot) starts.push_back(lot->second);
  return starts;
}

Mask grow_forest(const std::vector<int>& starts, const Grid<float>& chance, int passes, Seed seed,
                 const Lattice& cells) {
  const glm::ivec2 period = seed.period.cells(cells);
  Mask trees(chance.cols(), chance.rows());
  Mask listed = trees;               // cells that are trees, or in the frontier
  std::vector<glm::ivec2> frontier;  // bare cells with a tree beside them
  std::vector<glm::ivec2> sown;
  for (const int cell : starts) {
    listed[cell] = 1;
    sown.push_back(trees.cell(cell));
  }
  for (int pass = 0;; ++pass) {
    for (const glm::ivec2 cell : sown) {
      trees(cell.x, cell.y) = 1;
      for (const glm::ivec2 side : neighbours) {
        const glm::ivec2 next(wrapped_index(cell.x + side.x, period.x),
                              wrapped_index(cell.y + side.y, period.y));
        if (trees.contains(next.x, next.y) && std::exchange(listed(next.x, next.y), 1) == 0) {
          frontier.push_back(next);
        }
      }
    }
    if (pass == passes) return trees;
    sown.clear();
    const Hash draws = mix(seed, pass);
    std::erase_if(frontier, [&](glm::ivec2 cell) {
      const float draw = unit(mix(draws, cells.first_col + cell.x, cells.first_row + cell.y));
      if (draw < chance(cell.x, cell.y)) sown.push_back(cell);
      return draw < chance(cell.x, cell.y);
    });
  }
}

}  // namespace comarca
