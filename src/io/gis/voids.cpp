#include "io/gis/voids.h"

#include "core/geometry/field.h"
#include "core/geometry/flood.h"

namespace comarca {

std::optional<float> low_outlier(const Grid<float>& heights) {
  constexpr float least_gap = 90;  // metres
  constexpr float far = std::numeric_limits<float>::infinity();
  float lowest = far;
  float next = far;
  float highest = -far;
  for (const float height : heights) {
    if (height < lowest) next = std::exchange(lowest, height);
    if (height > lowest && height < next) next = height;
    if (height > highest) highest = height;
  }
  if (highest > next && next - lowest > std::max(least_gap, (highest - next) / 2)) return lowest;
  return {};
}

bool flood_coastal_voids(Grid<float>& metres) {
  // In metres.
  constexpr float lowest_coast = -3;
  constexpr float highest_coast = 20;
  std::vector<bool> open(metres.size());
  std::int64_t bordering = 0;
  std::int64_t coastal = 0;
  flood_from_rim(metres.cols(), metres.rows(), [&](int cell) {
    if (open[cell]) return false;
    if (std::isnan(metres[cell])) return bool(open[cell] = true);
    const int col = cell % metres.cols();
    const int row = cell / metres.cols();
    if (col == 0 || row == 0 || col == metres.cols() - 1 || row == metres.rows() - 1) return false;
    ++bordering;
    coastal += metres[cell] > lowest_coast && metres[cell] < highest_coast ? 1 : 0;
    return false;
  });
  if (3 * coastal <= 2 * bordering) return false;
  for (int cell = 0; cell < metres.size(); ++cell) {
    if (open[cell]) metres[cell] = 0;
  }
  return true;
}

void fill_voids(Grid<float>& heights) {
  const auto is_void = [](float value) { return !std::isfinite(value); };
  if (heights.size() == 1 || std::ranges::none_of(heights, is_void)) return;
  Grid<float> coarse =
      make_grid((heights.cols() + 1) / 2, (heights.rows() + 1) / 2, [&](int col, int row) {
        glm::vec2 sum(0);
        for (int i = 0; i < 4; ++i) {
          const float value = heights.clamped(2 * col + i % 2, 2 * row + i / 2);
          if (!is_void(value)) sum += glm::vec2(value, 1);
        }
        return sum.x / sum.y;
      });
  fill_voids(coarse);
  parallel_cells(heights.cols(), heights.rows(), [&](int col, int row) {
    if (is_void(heights(col, row)))
      heights(col, row) = bilinear(coarse, glm::dvec2(col, row) / 2.0 - 0.25);
  });
}

}  // namespace comarca
