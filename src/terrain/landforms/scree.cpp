#include "terrain/landforms/scree.h"

namespace comarca {

ErodedHeights find_scree(ErodedHeights land) {
  constexpr double runout = 30;  // metres that debris travels from a crag
  // Rise over run.
  constexpr float first_crag = 0.85F;
  constexpr float full_crag = 1.2F;
  constexpr float gentlest_scree = 0.25F;
  constexpr float usual_scree = 0.45F;

  constexpr float gain = 7;  // a slope is covered if a seventh of the ground above is crag
  const Grid<float>& height = land.height.values;
  const Lattice& lattice = land.height.lattice;
  const Grid<glm::vec2> uphill = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    return gradient_at(height, col, row, lattice.spacing);
  });
  const double cells = runout / lattice.spacing;
  const Grid<float> crags = smoothed(
      map_grids(
          [](glm::vec2 slope) { return smoothstep(first_crag, full_crag, glm::length(slope)); },
          uphill),
      cells / 2);
  Grid<float> scree = land.fields.sample(FieldId::scree, lattice);
  parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
    const float grade = glm::length(uphill(col, row));
    if (grade < gentlest_scree) return;
    const float above =
        bilinear(crags, glm::dvec2(col, row) + glm::dvec2(uphill(col, row) / grade) * cells);
    const float fed = saturate(gain * (above - crags(col, row) / 2));
    scree(col, row) =
        std::max(scree(col, row), fed * smoothstep(gentlest_scree, usual_scree, grade) *
                                      smoothstep(full_crag, first_crag, grade));
  });
  land.fields.publish(FieldId::scree, std::move(scree));
  return land;
}

}  // namespace comarca
