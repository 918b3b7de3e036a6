// Solves the eikonal equation by raster scans (Weber et al. 2008). The solution has no depressions,
// and is continuous in the slope law.
#include "terrain/erosion/slopes.h"

#include "core/geometry/field.h"

namespace comarca {
namespace {

/// Lowers each row from the one before it, southward and then northward. `rise(cell, from)` is the
/// rise in one cell from a height of `from`, and `lowest(cell)` is a lower bound. The cells of a
/// row are independent, so the loop vectorises.
template <class Rise, class Lowest>
void sweep_rows(Grid<float>& height, Rise rise, Lowest lowest) {
  const int cols = height.cols();
  const auto lower = [&](int row, int before) {
    float* __restrict line = &height(0, row);
    const float* last = &height(0, before);
    for (int col = 1; col < cols - 1; ++col) {
      const float ahead = last[col];
      const float aslant = std::min(last[col - 1], last[col + 1]);
      const float step = rise(row * cols + col, std::min(ahead, aslant));
      const float across = std::min(std::max(ahead - aslant, 0.0F), step / diagonal);
      const float reached =
          std::min(ahead + std::sqrt(step * step - across * across), aslant + diagonal * step);
      line[col] = std::min(line[col], std::max(reached, lowest(row * cols + col)));
    }
  };
  vectorised([&] {
    for (int row = 1; row < height.rows(); ++row) lower(row, row - 1);
    for (int row = height.rows() - 2; row >= 0; --row) lower(row, row + 1);
  });
}

auto lowest_by(const SlopeLaw& law) {
  return [lowest = law.lowest.data()](int cell) { return lowest[cell]; };
}

auto rise_by(const SlopeLaw& law) {
  return [envelope = law.envelope.data(), rate = law.rate.data(), steepest = law.steepest.data(),
          least = law.least_depth.data()](int cell, float from) {
    return slope_rise(rate[cell], steepest[cell], envelope[cell] - from, least[cell]);
  };
}

}  // namespace

Grid<float> sweep_slopes(const SlopeLaw& law, Grid<float> height) {
  const SlopeLaw turned{transposed(law.envelope), transposed(law.rate), transposed(law.steepest),
                        transposed(law.least_depth), transposed(law.lowest)};
  constexpr int rounds = 2;
  for (int round = 0; round < rounds; ++round) {
    sweep_rows(height, rise_by(law), lowest_by(law));
    height = transposed(height);
    sweep_rows(height, rise_by(turned), lowest_by(turned));
    height = transposed(height);
  }
  return height;
}

Grid<float> raise_slopes(const SlopeLaw& law, const Drainage& drainage, Grid<float> height) {
  // Integrating up the drainage is exact in channels, but leaves a step at every divide, which the
  // sweeps then remove.
  const auto rise = rise_by(law);
  for (auto i = std::ssize(drainage.order) - 1; i >= 0; --i) {
    const int cell = drainage.order[i];
    const float below = height[drainage.receiver[cell]];
    height[cell] = std::max(below + drainage.run[cell] * rise(cell, below), law.lowest[cell]);
  }
  return sweep_slopes(law, std::move(height));
}

Grid<float> limit_rise(Grid<float> height, float rise) {
  for (int axis = 0; axis < 2; ++axis) {
    sweep_rows(
        height, [rise](int /*cell*/, float /*from*/) { return rise; },
        [](int /*cell*/) { return std::numeric_limits<float>::lowest(); });
    height = transposed(height);
  }
  return height;
}

}  // namespace comarca
