#include "terrain/landforms/sand.h"

#include "terrain/erosion/levels.h"

namespace comarca {
namespace {

/// `depth` is the metres of sand that carry whole dunes.
ErodedHeights with_sand_sheet(ErodedHeights land, double cover, double dune_spacing, float depth,
                              float sea_level) {
  // In dune spacings.
  constexpr double sheet_reach = 2.2;
  constexpr double outcrop_rounding = 0.06;
  constexpr float shore_height = 0.04F;

  constexpr float highest_sheet = 2.6F;  // mean deviations of the land from the sheet
  Field& height = land.height;
  const double cells = dune_spacing / height.lattice.spacing;
  const Grid<float> mean = smoothed(height.values, sheet_reach * cells);
  const Grid<float> deviation =
      smoothed(map_grids([](float a, float b) { return std::abs(a - b); }, height.values, mean),
               2 * sheet_reach * cells);
  const Grid<float> rounded = smoothed(height.values, outcrop_rounding * cells);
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

/// Whether dunes of the usual height would be clipped flat at `relief` over a noticeable area.
bool overtops(const ErodedHeights& land, double dune_spacing, float relief) {
  constexpr float usual_crest = 1.05F;   // of a whole dune's height
  constexpr double least_share = 0.005;  // of the land
  const Grid<float>& sand = land.fields.at(FieldId::sand);
  const float crest = usual_crest * dune_height_of_spacing * float(dune_spacing);
  int over = 0;
  for (int i = 0; i < sand.size(); ++i)
    over += int(land.height.values[i] + crest * sand[i] > relief);
  return over > least_share * sand.size();
}

}  // namespace

ErodedHeights drift_sand(double cover, double dune_spacing, float relief, float sea_level,
                         const ErodedHeights& land) {
  constexpr float full_depth = 0.07F;  // dune spacings
  const auto depth = float(full_depth * dune_spacing);
  ErodedHeights sandy = with_sand_sheet(land, cover, dune_spacing, depth, sea_level);
  if (!overtops(sandy, dune_spacing, relief)) return sandy;

  constexpr float deepest_sheet = 0.05F;  // of the relief
  constexpr float summit_zone = 0.7F;     // of the relief
  constexpr float highest_crest = 1.5F;   // of a whole dune's height, where a ridge bulges upwind
  sandy = with_sand_sheet(land, cover, dune_spacing, std::min(depth, deepest_sheet * relief),
                          sea_level);
  fit_under(sandy.height.values, summit_zone * relief, relief);
  const float crest = highest_crest * dune_height_of_spacing * float(dune_spacing);
  sandy.fields.publish(FieldId::dune_height,
                       map_grids([&](float ground) { return saturate((relief - ground) / crest); },
                                 sandy.height.values));
  return sandy;
}

}  // namespace comarca
