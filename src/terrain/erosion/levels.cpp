#include "terrain/erosion/levels.h"

namespace comarca {
namespace {

constexpr int coarsest_cells = 48;  // across a map, at most
constexpr int draft_cells = 160;
constexpr int widest_margin = 12;  // cells

int cells_across(const Lattice& lattice) { return std::max(lattice.cols, lattice.rows) - 1; }

/// The lattice of every second sample, covering at least the same area.
Lattice coarser(const Lattice& fine) {
  return {fine.spacing * 2, fine.cols / 2 + 1, fine.rows / 2 + 1, fine.first_col / 2,
          fine.first_row / 2};
}

/// The mean of each world-aligned square of `block` x `block` cells. The result's lattice places
/// the squares in units of the grid's cells, not in metres.
Field block_means(const Grid<float>& grid, const Lattice& lattice, int block) {
  const glm::ivec2 skip((lattice.first_col % block + block) % block,
                        (lattice.first_row % block + block) % block);
  const glm::ivec2 size(grid.cols(), grid.rows());
  const glm::ivec2 count = (size + skip + block - 1) / block;
  const Lattice blocks{
      double(block), count.x, count.y, 0, 0, 0.5 - (glm::dvec2(skip) + 0.5) / double(block)};
  return {blocks, make_grid(count.x, count.y, [&](int col, int row) {
            const glm::ivec2 first = glm::max(glm::ivec2(col, row) * block - skip, 0);
            const glm::ivec2 end = glm::min(glm::ivec2(col + 1, row + 1) * block - skip, size);
            float sum = 0;
            for (int r = first.y; r < end.y; ++r) {
              for (int c = first.x; c < end.x; ++c) sum += grid(c, r);
            }
            return sum / float((end.x - first.x) * (end.y - first.y));
          })};
}

}  // namespace

Lattice draft_lattice(const Lattice& lattice) {
  return cells_across(lattice) > draft_cells ? draft_lattice(coarser(lattice)) : lattice;
}

std::vector<Lattice> plan_levels(const Domain& domain) {
  Lattice coarsest = domain.grid;
  while (cells_across(coarsest) > coarsest_cells) coarsest = coarser(coarsest);
  std::vector<Lattice> levels{lattice_around(domain.solved, coarsest.spacing).grown(2)};
  for (int margin = 4; levels.back().spacing > domain.spacing; margin *= 2) {
    levels.push_back(lattice_around(domain.solved, levels.back().spacing / 2)
                         .grown(std::min(margin, widest_margin)));
  }
  return levels;
}

void fit_under(Grid<float>& height, float knee, float ceiling) {
  for (float& h : height) {
    const float over = (h - knee) / (ceiling - knee);
    if (over > 0) h = knee + (h - knee) / std::sqrt(1 + over * over);
  }
}

Grid<float> regional_mean(const Grid<float>& grid, const Lattice& lattice, double reach) {
  const double cells = reach / lattice.spacing;
  const int block = std::clamp(int(cells / 2), 1, 64);
  const Field means = block_means(grid, lattice, block);
  return resample(blurred(means.values, std::clamp(round_to_int(cells / block), 1, 8)),
                  means.lattice, {1, lattice.cols, lattice.rows}, Filter::linear);
}

}  // namespace comarca
