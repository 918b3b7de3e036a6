#include "erosion/drainage.h"

#include <limits>

#include "core/cell_queue.h"
#include "core/parallel.h"

namespace comarca {
namespace {

/// The rise of a cell that is settled: no neighbour can take it again.
constexpr float claimed = std::numeric_limits<float>::infinity();

/// Raises each cell until it stands `rise` above a neighbour, and at least `precision` of that
/// neighbour's height. There is one lowest such surface, so the order of the work does not matter.
///
/// This priority-flood keeps slopes out of the heap: ground that already drains is claimed by a
/// plain walk uphill, and only the cells beside a possible hollow are queued (Zhou et al. 2016).
void flood(Grid<float>& heights, Grid<float> rises, float precision) {
  float* const height = heights.data();
  float* const rise = rises.data();
  const int last = heights.size() - 1;
  const std::array<int, 8> steps = neighbour_steps(heights.cols());
  // A step off the rim lands on the rim, which is claimed.
  const auto beside = [last](int cell, int step) { return std::clamp(cell + step, 0, last); };

  std::vector<int> walk(heights.size() + 1);
  int walked = 0;
  int found = 0;
  for (int cell = 0; cell <= last; ++cell) {
    walk[found] = cell;
    found += int(rise[cell] == claimed);
  }
  // Which neighbours are higher is past predicting, so these loops count and do not branch.
  const auto claim_uphill = [&](int cell) {
    const float level = height[cell];
    const float least_rise = std::abs(level) * precision;
    int open = 0;
    for (const int step : steps) {
      const int next = beside(cell, step);
      const int is_higher = int(height[next] >= level + std::max(rise[next], least_rise));
      open += int(rise[next] != claimed) - is_higher;
      rise[next] += std::array{0.0F, claimed}[is_higher];
      walk[found] = next;
      found += is_higher;
    }
    return open > 0;
  };
  const auto claim_all = [&](int cell) {
    const float level = height[cell];
    for (const int step : steps) {
      const int next = beside(cell, step);
      if (rise[next] == claimed) continue;
      height[next] =
          std::max(height[next], level + std::max(rise[next], std::abs(level) * precision));
      rise[next] = claimed;
      walk[found++] = next;
    }
  };
  const auto is_enclosed = [&](int cell) {
    int open = 0;
    for (const int step : steps) open += int(rise[beside(cell, step)] != claimed);
    return open == 0;
  };

  CellQueue shore;
  float flood_level = -claimed;
  while (true) {
    const int first = walked;
    int waiting = first;  // those beside lower ground are kept in the part already walked
    for (; walked < found; ++walked) {
      const int cell = walk[walked];
      if (height[cell] <= flood_level) {
        claim_all(cell);
        continue;
      }
      walk[waiting] = cell;
      waiting += int(claim_uphill(cell));
    }
    for (int i = first; i < waiting; ++i) {
      if (!is_enclosed(walk[i])) shore.push(height[walk[i]], walk[i]);
    }
    if (shore.empty()) return;
    const int lowest = shore.pop();
    flood_level = height[lowest];
    claim_all(lowest);
  }
}

void choose_receivers(const Grid<float>& height, const Mask& outlets,
                      const Grid<std::uint32_t>& flow_bias, int row, Drainage& drainage) {
  const int cols = height.cols();
  const int first = height.index(0, row);
  int* receiver = &drainage.receiver[first];
  float* run = &drainage.run[first];
  if (row == 0 || row == height.rows() - 1) {
    for (int col = 0; col < cols; ++col) receiver[col] = first + col;
    return;
  }
  const std::array<int, 8> steps = neighbour_steps(cols);
  const float* here = &height[first];
  const std::uint32_t* bits = &flow_bias[first];
  // A positive float orders as its bits do, so the direction rides in the score's lowest bits
  // and one integer maximum picks it, which vectorises.
  for (int col = 1; col < cols - 1; ++col) {
    int best = 0;
    for (int k = 0; k < 8; ++k) {
      const auto bias = float(int(bits[col] >> (4U * k) & 15U) + 7);
      const float drop = (here[col] - here[col + steps[k]]) * (k < 4 ? diagonal : 1);
      best = std::max(best, (std::bit_cast<int>(drop * bias) & ~7) | k);
    }
    receiver[col] = best;
  }
  for (int col = 0; col < cols; ++col) {
    const bool drains = outlets[first + col] == 0 && receiver[col] > 7;
    const int k = receiver[col] & 7;
    run[col] = k < 4 ? 1 : diagonal;
    receiver[col] = first + col + (drains ? steps[k] : 0);
  }
}

}  // namespace

std::array<int, 8> neighbour_steps(int cols) {
  std::array<int, 8> steps{};
  for (int k = 0; k < 8; ++k) steps[k] = neighbours[k].y * cols + neighbours[k].x;
  return steps;
}

Mask find_outlets(const Grid<float>& height, float sea_level) {
  return make_grid(height.cols(), height.rows(), [&](int col, int row) {
    const bool rim = col == 0 || row == 0 || col == height.cols() - 1 || row == height.rows() - 1;
    return std::uint8_t(rim || height(col, row) < sea_level);
  });
}

void mark_places(Mask& mask, const Lattice& lattice, const std::vector<glm::dvec2>& places) {
  for (const glm::dvec2 place : places) {
    const glm::ivec2 cell = lattice.nearest(place);  // beyond the lattice, that is on its rim
    mask(cell.x, cell.y) = 1;
  }
}

Grid<std::uint32_t> make_flow_bias(const Lattice& lattice, Hash seed) {
  return make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    return std::uint32_t(mix(seed, lattice.first_col + col, lattice.first_row + row));
  });
}

void fill_hollows(Grid<float>& height, const Mask& outlets) {
  flood(height, map_grids([](std::uint8_t outlet) { return outlet != 0 ? claimed : 0; }, outlets),
        0);
}

void fill_to_drain(Grid<float>& height, const Mask& outlets, const Grid<std::uint32_t>& flow_bias,
                   float rise) {
  constexpr float precision = 0x1p-22F;  // a smaller share of a height would be rounded away
  const auto uneven = [rise](std::uint8_t outlet, std::uint32_t bits) {
    const float share = 0.05F + 3 * square(from_byte(std::uint8_t(bits * 0x9E37U >> 13U)));
    return outlet != 0 ? claimed : rise * share;
  };
  flood(height, map_grids(uneven, outlets, flow_bias), precision);
}

void accumulate(Drainage& drainage) {
  const Grid<int>& receiver = drainage.receiver;
  std::vector<std::uint8_t> donors(receiver.size());
  for (const int to : receiver) ++donors[to];  // an outlet counts itself, so it is never ready

  std::vector<int>& order = drainage.order;
  order.resize(receiver.size() + 1);
  int ready = 0;
  for (int cell = 0; cell < receiver.size(); ++cell) {
    order[ready] = cell;
    ready += donors[cell] == 0 ? 1 : 0;
  }
  std::ranges::fill(drainage.area, 1.0F);
  for (int i = 0; i < ready; ++i) {
    const int to = receiver[order[i]];
    drainage.area[to] += drainage.area[order[i]];
    order[ready] = to;
    ready += --donors[to] == 0 ? 1 : 0;
  }
  order.resize(ready);
}

void drain(const Grid<float>& height, const Mask& outlets, const Grid<std::uint32_t>& flow_bias,
           Drainage& drainage) {
  if (drainage.receiver.cols() != height.cols() || drainage.receiver.rows() != height.rows()) {
    drainage.receiver = Grid<int>(height.cols(), height.rows());
    drainage.run = Grid<float>(height.cols(), height.rows(), 1);
    drainage.area = drainage.run;
  }
  vectorised_blocks(height.rows(), rows_per_block, [&](int begin, int end) {
    for (int row = begin; row < end; ++row)
      choose_receivers(height, outlets, flow_bias, row, drainage);
  });
  accumulate(drainage);
}

Grid<float> gather(const Drainage& drainage, Grid<float> weights) {
  for (const int cell : drainage.order) weights[drainage.receiver[cell]] += weights[cell];
  return weights;
}

}  // namespace comarca
