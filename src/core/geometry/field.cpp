#include "core/geometry/field.h"

#include <array>

#include "core/base/parallel.h"

namespace comarca {
namespace {

/// The four source samples along one axis that make one output sample.
struct Taps {
  glm::ivec4 index;
  glm::vec4 weight;
};

/// The weights of the four taps, for a position `t` from 0 to 1 between the middle two.
glm::vec4 filter_weights(Filter filter, float t) {
  const float s = 1 - t;
  if (filter == Filter::linear) return {0, s, t, 0};
  if (filter == Filter::cubic) {
    return glm::vec4(-t * s * s, 2 + t * t * (3 * t - 5), 2 + s * s * (3 * s - 5), -s * t * t) /
           2.0F;
  }
  return glm::vec4(s * s * s, 4 + t * t * (3 * t - 6), 4 + s * s * (3 * s - 6), t * t * t) / 6.0F;
}

/// The taps at position `cell`, on an axis of `count` samples that starts at index `first`. `cell`
/// counts from the world's origin, so that the weights do not depend on `first`.
Taps taps_at(double cell, std::int64_t first, int count, Filter filter) {
  const double whole = std::floor(cell);
  const int base = int(whole - double(first));
  Taps taps{{}, filter_weights(filter, float(cell - whole))};
  for (int i = 0; i < 4; ++i) taps.index[i] = std::clamp(base - 1 + i, 0, count - 1);
  return taps;
}

/// Fills `line` with a weighted sum of four rows of `grid`, beginning at column `left`. The weights
/// apply to differences from the second row, so that level ground stays exactly level.
void blend_lines(const Grid<float>& grid, Taps taps, int left, std::span<float> line) {
  const float* a = &grid(left, taps.index.x);
  const float* b = &grid(left, taps.index.y);
  const float* c = &grid(left, taps.index.z);
  const float* d = &grid(left, taps.index.w);
  const glm::vec4 weight = taps.weight;
  float* __restrict out = line.data();
  if (weight.x == 0 && weight.w == 0) {
    for (std::size_t i = 0; i < line.size(); ++i) out[i] = b[i] + weight.z * (c[i] - b[i]);
    return;
  }
  for (std::size_t i = 0; i < line.size(); ++i)
    out[i] =
        b[i] + (weight.x * (a[i] - b[i]) + weight.z * (c[i] - b[i]) + weight.w * (d[i] - b[i]));
}

/// Box-filters each column.
Grid<float> box_columns(const Grid<float>& grid, int radius) {
  constexpr int strip = 256;
  Grid<float> result(Unfilled(), grid.cols(), grid.rows());
  const double share = 1.0 / (2 * radius + 1);
  vectorised_blocks(grid.cols(), strip, [&](int begin, int end) {
    const auto line = [&](int row) { return &grid.clamped(begin, row); };
    std::array<double, strip> sum{};
    for (int row = -radius - 1; row < radius; ++row) {
      const float* entering = line(row);
      for (int i = 0; i < end - begin; ++i) sum[i] += entering[i];
    }
    for (int row = 0; row < grid.rows(); ++row) {
      const float* entering = line(row + radius);
      const float* leaving = line(row - radius - 1);
      for (int i = 0; i < end - begin; ++i) {
        sum[i] += double(entering[i]) - leaving[i];
        result(begin + i, row) = float(sum[i] * share);
      }
    }
  });
  return result;
}

/// Runs an exponential moving average down and up each column, twice. `kept` is the weight of the
/// previous value.
void average_columns(Grid<float>& grid, float decay) {
  constexpr int strip = 128;
  vectorised_blocks(grid.cols(), strip, [&](int begin, int end) {
    const auto follow = [&](int row, int before) {
      float* __restrict line = &grid(0, row);
      const float* last = &grid(0, before);
      for (int col = begin; col < end; ++col) line[col] += decay * (last[col] - line[col]);
    };
    for (int pass = 0; pass < 2; ++pass) {
      for (int row = 1; row < grid.rows(); ++row) follow(row, row - 1);
      for (int row = grid.rows() - 2; row >= 0; --row) follow(row, row + 1);
    }
  });
}

/// Applies a column filter along the rows, by transposing each block of rows while it is in the
/// cache.
template <class ColumnFilter>
void filter_rows(Grid<float>& grid, ColumnFilter filter) {
  parallel_blocks(grid.rows(), rows_per_block, [&](int begin, int end) {
    const int rows = end - begin;
    Grid<float> flipped(Unfilled(), rows, grid.cols());
    transpose({grid.cols(), rows}, &grid(0, begin), grid.cols(), flipped.data(), rows);
    filter(flipped);
    transpose({rows, grid.cols()}, flipped.data(), rows, &grid(0, begin), grid.cols());
  });
}

}  // namespace

float on_triangles(const Grid<float>& height, glm::dvec2 cell) {
  const int col = floor_to_int(cell.x);
  const int row = floor_to_int(cell.y);
  const auto east = float(cell.x - col);
  const auto south = float(cell.y - row);
  const float first = height.clamped(col, row);
  const float corner = east > south ? height.clamped(col + 1, row) : height.clamped(col, row + 1);
  const float last = height.clamped(col + 1, row + 1);
  return first + (corner - first) * std::max(east, south) + (last - corner) * std::min(east, south);
}

Grid<float> resample(const Grid<float>& values, const Lattice& from, const Lattice& onto,
                     Filter filter) {
  const auto taps_of = [&](int col) {
    return taps_at(onto.x(col) / from.cell_size().x - from.phase.x, from.first_col, from.cols,
                   filter);
  };
  const int left = taps_of(0).index.x;
  const int width = taps_of(onto.cols - 1).index.w - left + 1;
  const int padded = (onto.cols + LineTaps::padding - 1) / LineTaps::padding * LineTaps::padding;
  LineTaps across;
  across.index.fill(std::vector<std::int32_t>(padded));
  across.weight.fill(std::vector<float>(padded));
  for (int col = 0; col < padded; ++col) {
    const Taps taps = taps_of(std::min(col, onto.cols - 1));
    for (int i = 0; i < 4; ++i) {
      across.index[i][col] = taps.index[i] - left;
      across.weight[i][col] = taps.weight[i];
    }
  }

  Grid<float> result(Unfilled(), onto.cols, onto.rows);
  vectorised_blocks(onto.rows, rows_per_block, [&](int begin, int end) {
    std::vector<float> line(width + LineTaps::padding);
    std::vector<float> blended(padded);
    for (int row = begin; row < end; ++row) {
      const Taps down = taps_at(onto.z(row) / from.cell_size().y - from.phase.y, from.first_row,
                                from.rows, filter);
      blend_lines(values, down, left, std::span(line).first(width));
      blend_along(line.data(), across, blended.data());
      std::copy_n(blended.begin(), onto.cols, &result(0, row));
    }
  });
  return result;
}

Grid<float> transposed(const Grid<float>& grid) {
  Grid<float> result(Unfilled(), grid.rows(), grid.cols());
  parallel_blocks(grid.cols(), rows_per_block, [&](int begin, int end) {
    transpose({end - begin, grid.rows()}, &grid(begin, 0), grid.cols(), &result(0, begin),
              grid.rows());
  });
  return result;
}

Grid<float> smoothed(Grid<float> grid, double cells) {
  // Each of the four runs along an axis adds a variance of decay / (1 - decay)^2.
  const double variance = square(cells) / 4;
  const auto decay = float(2 * variance / (2 * variance + 1 + std::sqrt(4 * variance + 1)));
  // A tiny offset keeps the tails of the averages from becoming denormal numbers, which are slow.
  constexpr float lift = 1e-20F;
  for (float& value : grid) value += lift;
  average_columns(grid, decay);
  filter_rows(grid, [decay](Grid<float>& flipped) { average_columns(flipped, decay); });
  return grid;
}

Grid<float> blurred(Grid<float> grid, int radius) {
  const auto box = [radius](Grid<float>& lines) { lines = box_columns(lines, radius); };
  for (int pass = 0; pass < 2 && radius > 0; ++pass) {
    box(grid);
    filter_rows(grid, box);
  }
  return grid;
}

}  // namespace comarca
