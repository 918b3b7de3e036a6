#include "noise/patches.h"

namespace comarca {

Grid<float> sample_patches(double scale, Seed seed, const Lattice& lattice, int octaves,
                           double persistence) {
  // These give it the feature size and the spread of simplex noise.
  constexpr double scale_share = 0.62;
  constexpr float gain = 1.26F;
  Grid<float> noise = sample_noise({.type = NoiseType::perlin,
                                    .scale = scale_share * scale,
                                    .octaves = octaves,
                                    .persistence = persistence},
                                   seed, lattice);
  vectorised([&] {
    for (float& value : noise) value *= gain;
  });
  return noise;
}

}  // namespace comarca
