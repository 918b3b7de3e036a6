// A rotational slide leaves a curved scarp over a tilted bench, and a tongue of hummocks below
// (Varnes 1978). Slides come in groups, where one formation is unstable.
#include "terrain/refine/slumps.h"

#include "noise/patches.h"

namespace comarca {

void add_slumps(Streams& streams) {
  // In cells.
  constexpr double spacing = 19;
  constexpr double group_size = 70;
  constexpr float least_radius = 0.9F;
  constexpr float greatest_radius = 4;
  constexpr double slope_span = 2;
  // In radii.
  constexpr float scar_depth = 0.5F;   // times the grade
  constexpr float toe_height = 0.15F;  // times the grade
  constexpr double scar_length = 1.4;
  constexpr double toe_length = 2.6;

  constexpr float least_grade = 0.18F;
  constexpr float greatest_grade = 0.7F;
  constexpr float bench = 0.7F;  // the share of the scar's width that is not scarp
  constexpr float rounding = 0.5F;
  constexpr int least_bites = 3;
  const Field& height = streams.height;
  const double cell = height.lattice.spacing;
  const Seed seed = mix(streams.seed, "slumps");
  const Lattice squares = seed.period.dividing(height.lattice.box(), spacing * cell);
  const Grid<float> unstable = sample_patches(group_size * cell, seed, squares);
  squares.for_each_in(squares.box(), [&](int col, int row) {
    Random random(seed.of_cell(squares, col, row));
    if (!random.chance(unstable(col, row) - 0.1F)) return;
    const glm::dvec2 crown =
        squares.at(col, row) +
        glm::dvec2{random.between(-0.5, 0.5), random.between(-0.5, 0.5)} * squares.spacing;
    const auto fall = [&](glm::dvec2 way) {
      return (height.at(crown - way * slope_span * cell) -
              height.at(crown + way * slope_span * cell)) /
             (2 * slope_span * cell);
    };
    const glm::dvec2 slope(fall({1, 0}), fall({0, 1}));
    const auto grade = float(glm::length(slope));
    if (grade < least_grade || grade > greatest_grade) return;
    const float radius =
        float(cell) * blend(least_radius, greatest_radius, square(random.range(0, 1)));
    const glm::dvec2 down = slope * double(radius / grade);
    const glm::dvec2 foot = crown + scar_length * down;
    // The scarp has failed again and again, so it is a row of smaller bites.
    for (int bites = least_bites + random.below(least_bites); bites > 0; --bites) {
      const glm::dvec2 offset{random.between(-0.9, 0.9), random.between(-0.7, 0.7)};
      const float size = radius * random.range(0.3F, 0.75F);
      const glm::dvec2 bite =
          crown + offset.x * perpendicular(down) + (offset.y + square(offset.x) / 2) * down;
      const float depth = scar_depth * grade * size * random.range(0.4F, 1);
      streams.valleys.add({bite,
                           blend(foot, bite + scar_length * down, 0.4),
                           {depth, bench * size, size},
                           {0, 0, size},
                           rounding});
    }
    streams.toes.add({crown,
                      crown + toe_length * down,
                      {0, bench * radius, radius},
                      {toe_height * grade * radius, 0, radius},
                      0});
  });
}

}  // namespace comarca
