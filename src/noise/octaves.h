// The definition of the noise, shared by the tuned kernels and the scalar reference in the tests.
// Changing anything here changes the heights of saved recipes.
#pragma once

#include <vector>

#include "noise/noise.h"

namespace comarca {

constexpr std::uint32_t col_prime = 0x8DA6B343U;
constexpr std::uint32_t row_prime = 0xD8163841U;
constexpr std::uint32_t hash_multiplier = 0x2C1B3C6DU;
constexpr int gradient_shift = 9;  ///< the hash is a gradient's x; shifted left by this, its y

constexpr double simplex_skew = 0.36602540378443865;  ///< (sqrt(3) - 1) / 2
constexpr float simplex_unskew = 0.21132487F;         ///< (3 - sqrt(3)) / 6

/// Factors that scale one octave, whose gradients are 32-bit integers, to about -1 to 1.
constexpr float perlin_gain = 1.8F * 0x1p-31F;
constexpr float simplex_gain = 90 * 0x1p-31F;

struct Octave {
  double frequency;  ///< cells per metre
  glm::dvec2 shift;  ///< cells; keeps samples off the lattice, where gradient noise is zero
  float amplitude;   ///< the octaves' amplitudes add up to 1
  std::uint32_t seed;
};

/// The frequency, shift, amplitude and seed of each octave, coarsest first.
std::vector<Octave> plan_octaves(const NoiseParams& params, Seed seed);

/// The settings of the noise that warps the domain. It is sampled once for each axis.
NoiseParams warp_noise(const NoiseParams& params);

/// A coordinate as a whole cell and a fraction, which keeps its precision far from the origin.
struct Split {
  std::uint32_t cell;
  float fraction;
};

inline Split split(double coordinate) {
  auto cell = std::int64_t(coordinate);
  if (coordinate < double(cell)) --cell;
  return {std::uint32_t(cell), float(coordinate - double(cell))};
}

}  // namespace comarca
