// Fractal gradient noise over a lattice: the first stage of every generated landscape.
#pragma once

#include "core/geometry/grid.h"
#include "core/geometry/lattice.h"
#include "core/geometry/seed.h"
#include "core/pipeline/params.h"

namespace comarca {

enum class NoiseType : std::uint8_t { perlin, simplex };
enum class Fractal : std::uint8_t { fbm, ridged, billow };
enum class Normalisation : std::uint8_t { stretch, fixed };
enum class Origin : std::uint8_t { corner, middle };

/// The settings of a fractal noise. `describe` gives their meanings and limits.
struct NoiseParams {
  NoiseType type = NoiseType::simplex;
  Fractal fractal = Fractal::fbm;
  double scale = 2600;  ///< metres across one cell of the first octave
  int octaves = 7;
  double persistence = 0.45;
  double lacunarity = 2;
  glm::dvec2 offset{0};  ///< metres
  double warp = 0;       ///< domain warp, as a fraction of `scale`
  Normalisation normalise = Normalisation::stretch;
  Origin origin = Origin::corner;  ///< applied by `BaseLand`, which shifts `offset` accordingly
};

Params describe(NoiseParams& params);

/// Fills `noise`, which has the lattice's size, with values that lie within about -1 to 1.
void fill_noise(const NoiseParams& params, Seed seed, const Lattice& lattice, Grid<float>& noise);

/// Returns the noise of `fill_noise` in a new grid.
Grid<float> sample_noise(const NoiseParams& params, Seed seed, const Lattice& lattice);

/// Plain Perlin fBm with features of `scale` metres, for stages that only need some irregularity.
Grid<float> sample_fbm(double scale, int octaves, Seed seed, const Lattice& lattice);

}  // namespace comarca
