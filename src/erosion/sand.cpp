#include "erosion/sand.h"

namespace comarca {

Land drift_sand(double cover, double dune_spacing, float sea_level, Land land) {
  // In dune spacings.
  constexpr double sheet_reach = 2.2;
  constexpr double outcrop_rounding = 0.06;
  constexpr float full_depth = 0.07F;  // of sand that carries whole dunes
  constexpr float shore_height = 0.04F;

  constexpr float highest_sheet = 2.6F;  // mean deviations of the land from the sheet
  Field& height = land.height;
  const double cells = dune_spacing / height.lattice.spacing;
  const Grid<float> mean = smoothed(height.values, sheet_reach * cells);
  const Grid<float> deviation =
      smoothed(map_grids([](float a, float b) { return std::abs(a - b); }, height.values, mean),
               2 * sheet_reach * cells);
  const Grid<float> rounded = smoothed(height.values, outcrop_rounding * cells);
  const auto depth = float(full_depth * dune_spacing);
  const auto offset = float(2 * cover - 1);
  const auto begun = float(smoothstep(0.0, 0.15, cover));
  Grid<float> sand(mean.cols(), mean.rows());
  parallel_cells(sand.cols(), sand.rows(), [&](int col, int row) {
    float& here = height.values(col, row);
    const float rock = rounded(col, row);
    const float sheet = mean(col, row) + offset * (highest_sheet * deviation(col, row) + depth);
    const float ashore =
        begun * smoothstep(0.0F, shore_height * float(dune_spacing), here - sea_level);
    // A smooth maximum, so that the sand banks up against the outcrops.
    here = blend(here, (rock + sheet + std::sqrt(square(rock - sheet) + square(depth / 2))) / 2,
                 ashore);
    sand(col, row) = ashore * smoothstep(-depth / 2, depth, sheet - rock);
  });
  land.fields.publish(FieldId::sand, std::move(sand));
  land.reshaped = true;
  return land;
}

}  // namespace comarca
