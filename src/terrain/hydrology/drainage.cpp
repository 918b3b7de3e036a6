#include "terrain/hydrology/drainage.h"

#include "core/base/parallel.h"
#include "core/geometry/cell_queue.h"

namespace comarca {
namespace {

/// The lowest height from which a cell drains into a neighbour at `level`. The step is `rise`, or
/// `precision` times the level if that is more.
float least_height(float level, float rise, float precision) {
  return level + std::max(rise, std::abs(level) * precision);
}

/// For each cell, a bit for each neighbour that stands high enough to drain into it. Cells on the
/// rim have no bits set.
Mask find_uphill(const Grid<float>& height, const Grid<float>& rises, float precision) {
  const int cols = height.cols();
  Mask uphill(cols, height.rows());
  const auto compare = [precision](int count, int step, int bit, const float* here,
                                   const float* rise, std::uint8_t* __restrict bits) {
    for (int i = 0; i < count; ++i) {
      const bool drains = here[i + step] >= least_height(here[i], rise[i + step], precision);
      bits[i] = std::uint8_t(bits[i] | (drains ? bit : 0));
    }
  };
  const std::array<int, 8> steps = neighbour_steps(cols);
  vectorised_blocks(height.rows() - 2, rows_per_block, [&](int begin, int end) {
    for (int row = begin + 1; row <= end; ++row) {
      for (int k = 0; k < 8; ++k)
        compare(cols - 2, steps[k], 1 << k, &height(1, row), &rises(1, row), &uphill(1, row));
    }
  });
  return uphill;
}

/// Raises each cell to its `least_height` above some neighbour. There is one lowest such surface,
/// so the order of the work does not matter.
///
/// This priority-flood keeps slopes out of the heap: ground that already drains is claimed by a
/// plain walk uphill, and only the cells beside a possible hollow are queued (Zhou et al. 2016).
void priority_flood(Grid<float>& height, const Mask& outlets, const Grid<float>& rises,
                    float precision) {
  const std::array<int, 8> steps = neighbour_steps(height.cols());
  Mask uphill = find_uphill(height, rises, precision);
  // The rim is all outlets, so a step off it lands on a claimed cell, or on this padding.
  const int padding = height.cols() + 1;
  std::vector<std::uint8_t> padded(height.size() + 2 * padding);
  std::uint8_t* const unclaimed = &padded[padding];
  Grid<int> walk(Unfilled(), height.size() + 1, 1);
  int walked = 0;
  int found = 0;
  for (int cell = 0; cell < height.size(); ++cell) {
    unclaimed[cell] = std::uint8_t(outlets[cell] == 0);
    walk[found] = cell;
    found += int(outlets[cell] != 0);
  }
  // The processor cannot predict which neighbours are higher, so these loops are branchless.
  const auto claim_uphill = [&, order = walk.data()](int cell) {
    int left = 0;
    for (int bits = uphill[cell]; const int step : steps) {
      const int open = unclaimed[cell + step];
      const int taken = open & bits;
      unclaimed[cell + step] = std::uint8_t(open - taken);
      left += open - taken;
      order[found] = cell + step;
      found += taken;
      bits >>= 1;
    }
    return left > 0;
  };
  const auto is_enclosed = [&](int cell) {
    int left = 0;
    for (const int step : steps) left += unclaimed[cell + step];
    return left == 0;
  };
  std::vector<int> level_with;
  const auto claim_all = [&](int cell) {
    for (const int step : steps) {
      const int next = cell + step;
      if (std::exchange(unclaimed[next], 0) == 0) continue;
      const float least = least_height(height[cell], rises[next], precision);
      if (height[next] < least) std::tie(height[next], uphill[next]) = std::pair(least, 0);
      height[next] > height[cell] ? void(walk[found++] = next) : level_with.push_back(next);
    }
  };

  CellQueue shore;
  while (true) {
    const int first = walked;
    int waiting = first;  // cells beside unclaimed ground are stored in the walked part
    for (; walked < found; ++walked) {
      const int cell = walk[walked];
      walk[waiting] = cell;
      waiting += int(claim_uphill(cell));
    }
    for (int i = first; i < waiting; ++i) {
      if (!is_enclosed(walk[i])) shore.push(height[walk[i]], walk[i]);
    }
    if (shore.empty()) return;
    level_with = {shore.pop()};
    std::size_t claimed = 0;
    while (claimed < level_with.size()) claim_all(level_with[claimed++]);  // which may add more
  }
}

/// Sets the receiver and run of each cell in one row.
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
      // Four random bits weight each direction by 7 to 22.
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
    const glm::ivec2 cell = lattice.nearest(place);  // clamped to the rim
    mask(cell.x, cell.y) = 1;
  }
}

Grid<std::uint32_t> make_flow_bias(const Lattice& lattice, Seed seed) {
  const glm::ivec2 period = seed.period.cells(lattice);
  std::vector<std::int64_t> cols(lattice.cols);
  for (int col = 0; col < lattice.cols; ++col)
    cols[col] = wrapped_index(lattice.first_col + col, period.x);
  Grid<std::uint32_t> bias(Unfilled(), lattice.cols, lattice.rows);
  parallel_blocks(lattice.rows, rows_per_block, [&](int begin, int end) {
    for (int row = begin; row < end; ++row) {
      const std::int64_t own_row = wrapped_index(lattice.first_row + row, period.y);
      for (int col = 0; col < lattice.cols; ++col)
        bias(col, row) = std::uint32_t(mix(seed.hash, cols[col], own_row));
    }
  });
  return bias;
}

void fill_hollows(Grid<float>& height, const Mask& outlets) {
  priority_flood(height, outlets, Grid<float>(height.cols(), height.rows()), 0);
}

void fill_to_drain(Grid<float>& height, const Mask& outlets, const Grid<std::uint32_t>& flow_bias,
                   float rise) {
  constexpr float precision = 0x1p-22F;  // a smaller fraction of a height would be rounded away
  // A random factor from 0.05 to 3.05, whose mean is about 1. The multiply scrambles the bits,
  // which also weight the flow directions.
  const auto uneven = [rise](std::uint32_t bits) {
    return rise * (0.05F + 3 * square(from_byte(std::uint8_t(bits * 0x9E37U >> 13U))));
  };
  priority_flood(height, outlets, map_grids(uneven, flow_bias), precision);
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
