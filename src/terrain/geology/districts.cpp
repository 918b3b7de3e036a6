#include "terrain/geology/districts.h"

#include "noise/patches.h"

namespace comarca {

Grid<float> Geology::structure(const Lattice& lattice) const {
  constexpr double fold_length = 7;    // rock sizes
  constexpr float fold_height = 0.3F;  // rock sizes
  return map_grids([metres = fold_height * float(scale)](float fold) { return metres * fold; },
                   sample_patches(fold_length * scale, mix(seed, "folds"), lattice, 3, 0.3));
}

Grid<float> Geology::bed_lift(const Lattice& lattice) const {
  constexpr float dip_share = 0.35F;
  return map_grids([](float lifted) { return dip_share * lifted; }, structure(lattice));
}

Grid<float> Geology::weakness(const Field& height) const {
  constexpr double district_size = 2.2;  // rock sizes
  constexpr double slope_size = 0.08;    // rock sizes: the blur that gives a slope its aspect
  constexpr float contrast = 0.45F;      // the noise from mean to purest rock
  constexpr float aspect_weight = 0.22F;
  constexpr float level_grade = 0.1F;  // gentler ground has little aspect
  constexpr float level_dip = 0.01F;
  constexpr double finest = 0.04;  // rock sizes between the samples that it is found on
  const Lattice lattice =
      lattice_around(height.lattice.box(), std::max(finest * scale, height.lattice.spacing));
  const Grid<float> districts =
      sample_patches(district_size * scale, mix(seed, "districts"), lattice, 4, 0.6);
  const Grid<float> slopes =
      smoothed(resample(height.values, height.lattice, lattice, Filter::linear),
               slope_size * scale / lattice.spacing);
  const Grid<float> beds = structure(lattice);
  const Grid<float> weak = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    const glm::vec2 slope = gradient_at(slopes, col, row, lattice.spacing);
    const glm::vec2 dip = gradient_at(beds, col, row, lattice.spacing);
    const float along_dip = glm::dot(slope, dip) /
                            ((glm::length(slope) + level_grade) * (glm::length(dip) + level_dip));
    return smoothstep(-contrast, contrast, districts(col, row) - aspect_weight * along_dip);
  });
  return resample(weak, lattice, height.lattice, Filter::linear);
}

Grid<float> Geology::hardness(const Lattice& lattice) const {
  constexpr double outcrop_size = 0.66;  // rock sizes
  constexpr float hardness_contrast = 0.42F;
  return map_grids([](float noise) { return square(square(1 + hardness_contrast * noise)); },
                   sample_patches(outcrop_size * scale, mix(seed, "hardness"), lattice, 5, 0.92));
}

Grid<float> Geology::youth(const Lattice& lattice) const {
  constexpr double surface_size = 4;  // rock sizes
  constexpr float oldest = -0.3F;     // of the noise
  constexpr float youngest = 0.3F;
  return map_grids([](float noise) { return smoothstep(oldest, youngest, noise); },
                   sample_patches(surface_size * scale, mix(seed, "surfaces"), lattice, 2));
}

}  // namespace comarca
