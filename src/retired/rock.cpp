#include "retired/rock.h"

#include "core/base/math.h"
#include "core/base/parallel.h"
#include "noise/noise.h"

namespace comarca {

Grid<float> rock_hardness(Seed seed, double side, const Lattice& lattice) {
  // In map widths.
  constexpr double patch_size = 0.11;
  constexpr double fold_size = 0.3;
  constexpr double band_spacing = 0.034;

  constexpr float patch_contrast = 0.4F;
  constexpr float band_contrast = 0.06F;
  constexpr double fold_bands = 2.5;  // how many bands the folds displace the pattern by
  seed = mix(seed, "hardness");
  const Grid<float> patches =
      sample_noise({.scale = patch_size * side, .octaves = 6, .persistence = 0.92}, seed, lattice);
  const Grid<float> folds = sample_noise(
      {.scale = fold_size * side, .octaves = 3, .persistence = 0.35}, mix(seed, "folds"), lattice);
  const glm::dvec2 dip = seed.period.fitted(direction(unit(seed)) / (band_spacing * side));
  // The bands fade out on a lattice too coarse to resolve them.
  const auto shown = float(smoothstep(2.0, 4.0, band_spacing * side / lattice.spacing));
  Grid<float> hardness(Unfilled(), lattice.cols, lattice.rows);
  vectorised_blocks(lattice.rows, rows_per_block, [&, lattice, dip, shown](int begin, int end) {
    for (int row = begin; row < end; ++row) {
      for (int col = 0; col < lattice.cols; ++col) {
        const double phase = glm::dot(lattice.at(col, row), dip) + fold_bands * folds(col, row);
        // A slower wave varies the strength from band to band.
        const auto band = float(sin_turns(phase) * (0.6 + 0.4 * sin_turns(0.27 * phase)));
        hardness(col, row) =
            square(square(1 + patch_contrast * patches(col, row) + band_contrast * shown * band));
      }
    }
  });
  return hardness;
}

}  // namespace comarca
