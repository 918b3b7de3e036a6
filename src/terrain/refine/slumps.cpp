// A rotational slide leaves a curved scarp over a tilted bench, and a tongue of hummocks below
// (Varnes 1978). Slides come in groups, where one formation is unstable.
#include "terrain/refine/slumps.h"

#include "noise/noise.h"

namespace comarca {

void add_slumps(Streams& streams) {
  // In cells.
  constexpr double spacing = 11;
  constexpr double group_size = 70;
  constexpr float least_radius = 0.9F;
  constexpr float greatest_radius = 4;
  constexpr double slope_span = 2;
  // In radii.
  constexpr float scar_depth = 0.5F;  // times the grade
  constexpr float toe_height = 0.3F;  // times the grade
  constexpr double scar_length = 1.4;
  constexpr double toe_length = 2.6;

  constexpr float least_grade = 0.18F;
  constexpr float greatest_grade = 0.7F;
  constexpr float bench = 0.7F;  // the share of the scar's width that is not scarp
  const Field& height = streams.height;
  const double cell = height.lattice.spacing;
  const Hash seed = mix(streams.seed, "slumps");
  const Lattice squares = lattice_around(height.lattice.box(), spacing * cell);
  const Grid<float> unstable = sample_noise({.scale = group_size * cell, .octaves = 1}, seed, squares);
  squares.for_each_in(squares.box(), [&](int col, int row) {
    Random random(mix(seed, squares.first_col + col, squares.first_row + row));
    if (!random.chance(unstable(col, row) - 0.1F)) return;
    const glm::dvec2 crown = squares.at(col, row) + glm::dvec2{random.between(-0.5, 0.5), random.between(-0.5, 0.5)} * squares.spacing;
    const auto fall = [&](glm::dvec2 way) {
      return (height.at(crown - way * slope_span * cell) - height.at(crown + way * slope_span * cell)) / (2 * slope_span * cell);
    };
    const glm::dvec2 slope(fall({1, 0}), fall({0, 1}));
    const auto grade = float(glm::length(slope));
    if (grade < least_grade || grade > greatest_grade) return;
    const float radius = float(cell) * blend(least_radius, greatest_radius, square(random.range(0, 1)));
    const glm::dvec2 down = slope * double(radius / grade);
    const glm::dvec2 foot = crown + scar_length * down;
    streams.valleys.add({crown, foot, {scar_depth * grade * radius, bench * radius, radius}, {0, bench * radius / 2, bench * radius}, 0});
    streams.toes.add({foot, crown + toe_length * down, {0, 0, bench * radius}, {toe_height * grade * radius, bench * radius / 2, bench * radius}, 0});
  });
}

}  // namespace comarca
