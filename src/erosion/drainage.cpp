#include "erosion/drainage.h"

#include <queue>

#include "core/parallel.h"

namespace comarca {
namespace {

/// Priority-flood that keeps slopes out of the heap: ground that already drains is claimed by a
/// plain walk uphill, and only the cells beside a possible hollow are queued (Zhou et al. 2016).
template <class Above>
void flood(Grid<float>& height, const Mask& outlets, Above above) {
  using Entry = std::pair<float, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> shore;
  std::vector<int> slope;
  Mask claimed = outlets;
  const std::array<int, 8> steps = neighbour_steps(height.cols());

  const auto spread = [&](int cell, bool lowest) {
    bool beside_hollow = false;
    for (const int step : steps) {
      const int next = cell + step;  // a step off the rim wraps onto the rim, which is claimed
      if (next < 0 || next >= height.size() || claimed[next] != 0) continue;
      const float least = above(height[cell], next);
      if (height[next] < least && !lowest) {
        beside_hollow = true;
        continue;
      }
      claimed[next] = 1;
      height[next] = std::max(height[next], least);
      slope.push_back(next);
    }
    if (beside_hollow) shore.emplace(height[cell], cell);
  };

  for (int cell = 0; cell < height.size(); ++cell) {
    if (outlets[cell] != 0) slope.push_back(cell);
  }
  while (true) {
    for (std::size_t i = 0; i < slope.size(); ++i) spread(slope[i], false);  // NOLINT: it grows
    slope.clear();
    if (shore.empty()) return;
    const int lowest = shore.top().second;
    shore.pop();
    spread(lowest, true);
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
  flood(height, outlets, [](float level, int /*cell*/) { return level; });
}

void fill_to_drain(Grid<float>& height, const Mask& outlets, const Grid<std::uint32_t>& flow_bias,
                   float rise) {
  flood(height, outlets, [&](float level, int cell) {
    const float uneven =
        0.05F + 3 * square(from_byte(std::uint8_t(flow_bias[cell] * 0x9E37U >> 13U)));
    return level + std::max(rise * uneven, std::abs(level) * 0x1p-22F);
  });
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
  parallel_blocks(height.rows(), rows_per_block, [&](int begin, int end) {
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
