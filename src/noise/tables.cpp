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

}  // namespace

OctaveTable tabulate(const Octave& octave, const NoiseParams& params, const Lattice& lattice) {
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
