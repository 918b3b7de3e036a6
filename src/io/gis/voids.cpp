#include "io/gis/voids.h"

#include "core/base/hash.h"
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

namespace {

/// The greatest difference in height between a sample and the eight round it, ignoring voids.
float greatest_step(const Grid<float>& heights, int index) {
  const glm::ivec2 at = heights.cell(index);
  float greatest = 0;
  for (int i = 0; i < 9; ++i) {
    const float step =
        std::abs(heights.clamped(at.x + i % 3 - 1, at.y + i / 3 - 1) - heights[index]);
    if (step > greatest) greatest = step;
  }
  return greatest;
}

/// The `greatest_step` that nine in ten samples stay under, among some thousands that are sampled.
float usual_step(const Grid<float>& heights) {
  constexpr int samples = 4096;
  std::vector<float> steps{0};
  for (int i = 0; i < samples; ++i) {
    const int index = int(mix(1, i) % Hash(heights.size()));
    // The pits themselves must not count, however much of the map they take.
    if (const float step = greatest_step(heights, index); heights[index] - step > lowest_dry_land)
      steps.push_back(step);
  }
  const auto ninth_decile = steps.begin() + std::ssize(steps) * 9 / 10;
  std::ranges::nth_element(steps, ninth_decile);
  return *ninth_decile;
}

}  // namespace

bool clear_blurred_voids(Grid<float>& metres, double cell) {
  constexpr float least_wall = 500;     // metres between two samples
  constexpr double steepest_grade = 5;  // of any sea floor, from one sample to the next
  constexpr double usual_cell = 200;    // metres, if the file gives none
  constexpr float foot_share = 0.1F;    // of a wall's step: lesser steps are the land's own
  constexpr float usual_mark = -9999;
  constexpr int ringing_samples = 2;  // to which cubic and Lanczos filters overshoot beside a wall
  const auto wall =
      float(std::max<double>(least_wall, steepest_grade * (cell > 0 ? cell : usual_cell)));
  std::vector<bool> blurred(metres.size());
  std::deque<int> walls;
  for (int i = 0; i < metres.size(); ++i) {
    if (!(metres[i] < lowest_dry_land) || greatest_step(metres, i) <= wall) continue;
    blurred[i] = true;
    walls.push_back(i);
  }
  if (walls.empty()) return false;
  const float least_step = std::max(foot_share * wall, 3 * usual_step(metres));
  flood(metres.cols(), metres.rows(), std::move(walls), [&](int i) {
    const bool is_floor = std::abs(metres[i] - usual_mark) < wall;
    return !blurred[i] && (is_floor || greatest_step(metres, i) > least_step) &&
           (blurred[i] = true);
  });
  for (int i = 0; i < metres.size(); ++i) {
    if (!blurred[i]) continue;
    const glm::ivec2 at = metres.cell(i);
    for (int row = at.y - ringing_samples; row <= at.y + ringing_samples; ++row) {
      for (int col = at.x - ringing_samples; col <= at.x + ringing_samples; ++col) {
        if (metres.contains(col, row)) metres(col, row) = std::numeric_limits<float>::quiet_NaN();
      }
    }
  }
  return true;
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
