#include "support/landform.h"

#include <cmath>
#include <glm/trigonometric.hpp>
#include <map>
#include <numeric>
#include <queue>

namespace comarca {
namespace {

constexpr int channel_cells = 100;
constexpr int straight_cells = 12;

struct Flow {
  std::vector<float> filled;
  std::vector<int> next;
  std::vector<int> area;
};

Flow route(const Grid<float>& height, float sea_level) {
  const int cols = height.cols();
  Flow flow{{height.begin(), height.end()},
            std::vector<int>(height.size(), -1),
            std::vector<int>(height.size(), 1)};
  using Entry = std::tuple<float, std::size_t, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (int i = 0; i < height.size(); ++i) {
    const bool rim = i < cols || i >= height.size() - cols || i % cols == 0 || i % cols == cols - 1;
    if (rim || height[i] <= sea_level) queue.emplace(height[i], 0, flow.next[i] = i);
  }
  const std::vector<int> steps{-cols - 1, -cols, -cols + 1, -1, 1, cols - 1, cols, cols + 1};
  std::vector<int> flooded;
  while (!queue.empty()) {
    const int cell = std::get<2>(queue.top());
    queue.pop();
    flooded.push_back(cell);
    for (const int step : steps) {
      const int other = cell + step;
      if (other < 0 || other >= height.size() || flow.next[other] >= 0) continue;
      flow.next[other] = cell;
      flow.filled[other] = std::max(flow.filled[other], flow.filled[cell]);
      queue.emplace(flow.filled[other], flooded.size(), other);
    }
  }
  std::ranges::reverse(flooded);
  for (const int cell : flooded) {
    if (flow.next[cell] == cell) continue;
    double steepest = 0;
    for (const int step : steps) {
      const double run = std::abs(step) == 1 || std::abs(step) == cols ? 1 : std::sqrt(2.0);
      const double fall = (flow.filled[cell] - flow.filled[cell + step]) / run;
      if (fall > steepest) flow.next[cell] = cell + step;
      steepest = std::max(steepest, fall);
    }
    flow.area[flow.next[cell]] += flow.area[cell];
  }
  return flow;
}

/// The least-squares slope of log median gradient against log area, negated.
double fit_concavity(std::map<int, std::vector<double>>& gradients) {
  double n = 0, sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
  for (auto& [x, values] : gradients) {
    if (values.size() < 50) continue;
    std::ranges::sort(values);
    const double y = std::log2(values[values.size() / 2] + 1e-9);
    n += 1, sum_x += x, sum_y += y, sum_xx += x * x, sum_xy += x * y;
  }
  return n < 3 ? 0 : (sum_x * sum_y - n * sum_xy) / (n * sum_xx - sum_x * sum_x);
}

/// The derivative of the heights, of the given order each way, under a Gaussian of `sigma` cells.
Grid<float> derivative(Grid<float> height, double sigma, glm::ivec2 order) {
  const int reach = int(5 * sigma);
  for (int axis = 0; axis < 2; ++axis) {
    std::vector<double> kernel;
    for (int i = -reach; i <= reach; ++i) {
      const double x = i / sigma;
      kernel.push_back(std::exp(-x * x / 2) * std::array{1.0, x, x * x - 1}[order[axis]]);
    }
    height = make_grid(height.rows(), height.cols(), [&](int row, int col) {
      const double datum = order[axis] > 0 ? height(col, row) : 0;
      double sum = 0;
      for (int i = -reach; i <= reach; ++i)
        sum += kernel[i + reach] * (height.clamped(col + i, row) - datum);
      return float(sum);
    });
  }
  return height;
}

double percentile(std::vector<double> values, double share) {
  const auto at = values.begin() + std::ptrdiff_t(share * double(values.size()));
  std::ranges::nth_element(values, at);
  return *at;
}

}  // namespace

Hillsides measure_hillsides(const SampledGround& ground, float sea_level) {
  constexpr int margin = 8;  // cells from the sea and the rim
  const Grid<float>& height = ground.height;
  const Grid<float> east = derivative(height, 8, {1, 0});
  const Grid<float> south = derivative(height, 8, {0, 1});
  const Grid<float> xx = derivative(height, 2, {2, 0});
  const Grid<float> xy = derivative(height, 2, {1, 1});
  const Grid<float> yy = derivative(height, 2, {0, 2});
  const Grid<float> wet = blurred(
      map_grids([&](float here) { return here <= sea_level ? 1.0F : 0.0F; }, height), margin / 2);
  std::vector<int> inland;
  std::vector<double> falls;
  std::vector<double> slopes;
  for (int i = 0; i < height.size(); ++i) {
    if (height[i] > sea_level)
      slopes.push_back(glm::degrees(std::atan(glm::length(ground.gradient[i]))));
    const glm::ivec2 cell = height.cell(i);
    if (wet[i] > 1e-3F || !height.contains(cell.x - margin, cell.y - margin) ||
        !height.contains(cell.x + margin, cell.y + margin))
      continue;
    inland.push_back(i);
    falls.push_back(std::hypot(east[i], south[i]));
  }
  const double least_fall = percentile(falls, 0.5);
  glm::dvec2 bends(0);
  for (const int i : inland) {
    if (std::hypot(east[i], south[i]) < least_fall) continue;
    const glm::vec2 fall = glm::normalize(glm::vec2(east[i], south[i]));
    const float along =
        xx[i] * fall.x * fall.x + 2 * xy[i] * fall.x * fall.y + yy[i] * fall.y * fall.y;
    bends += glm::abs(glm::dvec2(xx[i] + yy[i] - along, along));
  }
  return {bends.x / bends.y, percentile(slopes, 0.5), percentile(slopes, 0.9)};
}

Landform measure_landform(const Grid<float>& height, float sea_level) {
  const Flow flow = route(height, sea_level);
  const auto [lowest, highest] = std::ranges::minmax(height);
  double land = 0, trapped = 0, channels = 0, straight = 0;
  std::map<int, std::vector<double>> gradients;
  for (int i = 0; i < height.size(); ++i) {
    if (flow.next[i] == i) continue;
    ++land;
    if (flow.filled[i] - height[i] > 0.001 * (highest - std::max(lowest, sea_level))) {
      ++trapped;
    } else if (flow.area[i] >= channel_cells) {
      ++channels;
      gradients[int(std::log2(double(flow.area[i]) / channel_cells))].push_back(std::hypot(
          height[i + 1] - height[i - 1], height[i + height.cols()] - height[i - height.cols()]));
      int run = 1;
      for (int at = flow.next[i]; run < straight_cells && flow.next[at] - at == flow.next[i] - i;
           at = flow.next[at])
        ++run;
      straight += run == straight_cells ? 1 : 0;
    }
  }
  return {trapped / land, fit_concavity(gradients), straight / channels};
}

}  // namespace comarca
