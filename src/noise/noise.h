// Fractal gradient noise over a lattice: the first stage of every generated landscape.
#pragma once

#include "core/grid.h"
#include "core/lattice.h"
#include "core/params.h"

namespace comarca {

enum class NoiseType : std::uint8_t { perlin, simplex };
enum class Fractal : std::uint8_t { fbm, ridged, billow };
enum class Normalisation : std::uint8_t { stretch, fixed };
enum class Origin : std::uint8_t { corner, middle };

struct NoiseParams {
  NoiseType type = NoiseType::simplex;
  Fractal fractal = Fractal::fbm;
  double scale = 2600;
  int octaves = 7;
  double persistence = 0.45;
  double lacunarity = 2;
  glm::dvec2 offset{0};
  double warp = 0;
  Normalisation normalise = Normalisation::stretch;
  Origin origin = Origin::corner;  ///< the base land adds it to `offset`
};

Params describe(NoiseParams& params);

/// Fills `noise`, which has the lattice's size, with values that lie within about -1 to 1.
void fill_noise(const NoiseParams& params, Hash seed, const Lattice& lattice, Grid<float>& noise);

Grid<float> sample_noise(const NoiseParams& params, Hash seed, const Lattice& lattice);

/// Plain Perlin fBm, for stages that only want some irregularity of a given size in metres.
Grid<float> sample_fbm(double scale, int octaves, Hash seed, const Lattice& lattice);

}  // namespace comarca
