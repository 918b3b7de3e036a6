// Precomputes the coordinate tables that the noise kernels read.
#include "noise/kernels.h"

namespace comarca {
namespace {

constexpr int table_padding = 64;  // kernels read whole vectors past the last column

template <class Coordinate>
Axis tabulate_axis(int count, Coordinate coordinate) {
  Axis axis{std::vector<std::uint32_t>(count + table_padding),
            std::vector<float>(count + table_padding)};
  for (int i = 0; i < count; ++i) {
    const auto [cell, fraction] = split(coordinate(i));
    axis.cell[i] = cell;
    axis.fraction[i] = fraction;
  }
  return axis;
}

/// As `tabulate`, with the frequency along each wrapped axis rounded so that whole cells fit the
/// period. A simplex lattice fits only when it is turned (Gustavson and McEwan 2022).
OctaveTable tabulate_periodic(const Octave& octave, const NoiseParams& params,
                              const Lattice& lattice, Period period) {
  constexpr double most_repeats = 1 << 18;  // the kernels wrap a cell's number as a float
  const bool is_simplex = params.type == NoiseType::simplex;
  // In u - v and u + v, a simplex lattice repeats with every second step.
  const int step = is_simplex ? 2 : 1;
  glm::dvec2 frequency =
      octave.frequency * (is_simplex ? glm::sqrt(glm::dvec2(2, 6)) : glm::dvec2(1));
  glm::ivec2 cells(0);
  for (const int axis : {0, 1}) {
    if (!period.wraps(axis)) continue;
    const double repeats = std::round(period.size[axis] * frequency[axis] / step);
    cells[axis] = step * int(std::clamp(repeats, 1.0, most_repeats));
    frequency[axis] = cells[axis] / period.size[axis];
  }
  const auto along = [&](int axis, double factor) {
    return tabulate_axis(axis == 0 ? lattice.cols : lattice.rows, [&](int i) {
      const glm::dvec2 place = period.wrapped(period.wrapped(lattice.at(i, i)) + params.offset);
      return (place[axis] * frequency[axis] + octave.shift[axis]) * factor;
    });
  };
  const auto warp = float(params.warp * params.scale * octave.frequency);
  if (!is_simplex)
    return {octave.amplitude, octave.seed, warp, along(0, 1), along(1, 1), {}, {}, cells};
  return {octave.amplitude, octave.seed,   warp,           along(0, 0.5),
          along(1, 0.5),    along(1, 0.5), along(0, -0.5), cells};
}

}  // namespace

OctaveTable tabulate(const Octave& octave, const NoiseParams& params, const Lattice& lattice,
                     Period period) {
  if (period.any()) return tabulate_periodic(octave, params, lattice, period);
  const auto along_cols = [&](double factor) {
    return tabulate_axis(lattice.cols, [&](int col) {
      return ((lattice.x(col) + params.offset.x) * octave.frequency + octave.shift.x) * factor;
    });
  };
  const auto along_rows = [&](double factor) {
    return tabulate_axis(lattice.rows, [&](int row) {
      return ((lattice.z(row) + params.offset.y) * octave.frequency + octave.shift.y) * factor;
    });
  };
  const auto warp = float(params.warp * params.scale * octave.frequency);
  if (params.type == NoiseType::perlin) {
    return {octave.amplitude, octave.seed, warp, along_cols(1), along_rows(1), {}, {}};
  }
  return {octave.amplitude,
          octave.seed,
          warp,
          along_cols(1 + simplex_skew),
          along_rows(1 + simplex_skew),
          along_rows(simplex_skew),
          along_cols(simplex_skew)};
}

}  // namespace comarca
