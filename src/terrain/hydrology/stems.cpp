#include "terrain/hydrology/stems.h"

namespace comarca {

std::vector<Stem> find_stems(const Drainage& drainage, const Mask& channels, const Mask& still,
                             int least_cells) {
  Grid<int> upstream(channels.cols(), channels.rows(), -1);  // the donor with the most water
  for (const int cell : drainage.order) {
    const int next = drainage.receiver[cell];
    if (channels[cell] == no_channel || channels[next] == no_channel || still[next] != 0) continue;
    if (upstream[next] < 0 || drainage.area[cell] > drainage.area[upstream[next]])
      upstream[next] = cell;
  }

  std::vector<Stem> stems;
  Grid<int> stem_of(channels.cols(), channels.rows(), -1);
  for (auto i = std::ssize(drainage.order) - 1; i >= 0; --i) {
    const int last = drainage.order[i];
    const int mouth = drainage.receiver[last];
    if (channels[last] == no_channel || upstream[mouth] == last) continue;
    const bool tributary = upstream[mouth] >= 0;
    if (tributary && stem_of[mouth] < 0) continue;
    Stem stem{{}, mouth, tributary ? stem_of[mouth] : -1};
    for (int cell = last; cell >= 0; cell = upstream[cell]) stem.cells.push_back(cell);
    if (std::ssize(stem.cells) < least_cells && channels[last] != lake_outflow) continue;
    std::ranges::reverse(stem.cells);
    for (const int cell : stem.cells) stem_of[cell] = int(stems.size());
    stems.push_back(std::move(stem));
  }
  return stems;
}

}  // namespace comarca
