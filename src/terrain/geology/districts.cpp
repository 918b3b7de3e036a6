#include "terrain/geology/districts.h"

#include "noise/noise.h"

namespace comarca {

Grid<float> Geology::structure(const Lattice& lattice) const {
  constexpr double fold_length = 7;    // valley sizes
  constexpr float fold_height = 0.3F;  // valley sizes
  return map_grids([metres = fold_height * float(scale)](float fold) { return metres * fold; },
                   sample_noise({.scale = fold_length * scale, .octaves = 3, .persistence = 0.3},
                                mix(seed, "folds"), lattice));
}

Grid<float> Geology::weakness(const Field& height) const {
  constexpr double district_size = 2.2;  // valley sizes
  constexpr double slope_size = 0.08;    // valley sizes: the blur that gives a slope its aspect
  constexpr float contrast = 0.45F;      // the noise from mean to purest rock
  constexpr float aspect_weight = 0.22F;
  constexpr float level_grade = 0.1F;  // gentler ground has little aspect
  constexpr float level_dip = 0.01F;
  const Lattice& lattice = height.lattice;
  const Grid<float> districts = sample_noise(
      {.scale = district_size * scale, .octaves = 4, .persistence = 0.6}, mix(seed, "districts"), lattice);
  const Grid<float> slopes = smoothed(height.values, slope_size * scale / lattice.spacing);
  const Grid<float> beds = structure(lattice);
  return make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    const glm::vec2 slope = gradient_at(slopes, col, row, lattice.spacing);
    const glm::vec2 dip = gradient_at(beds, col, row, lattice.spacing);
    const float along_dip =
        glm::dot(slope, dip) / ((glm::length(slope) + level_grade) * (glm::length(dip) + level_dip));
    return smoothstep(-contrast, contrast, districts(col, row) - aspect_weight * along_dip);
  });
}

Grid<float> Geology::youth(const Lattice& lattice) const {
  constexpr double surface_size = 4;  // valley sizes
  constexpr float oldest = -0.3F;     // of the noise
  constexpr float youngest = 0.3F;
  return map_grids([](float noise) { return smoothstep(oldest, youngest, noise); },
                   sample_noise({.scale = surface_size * scale, .octaves = 2}, mix(seed, "surfaces"), lattice));
}

}  // namespace comarca
