#include "terrain/landforms/shores.h"

#include "noise/noise.h"
#include "terrain/erosion/slopes.h"

namespace comarca {
namespace {

constexpr float berm_height = 3.5F;  // metres

/// Blurs what the waves have cut from the heights `uncut`, so that the cliffs do not show the grid.
void round_cliffs(const Grid<float>& uncut, double brink_cells, float sea_level, Grid<float>& beach,
                  ErodedHeights& land) {
  Field& height = land.height;
  const Lattice& lattice = height.lattice;
  // The brink is rounded more than the foot, which must stay under the water.
  const Grid<float> change = map_grids(std::minus<>(), height.values, uncut);
  const Grid<float> rounded =
      map_grids([](float sharp, float blurred) { return std::min(sharp, blurred); }, change,
                smoothed(change, brink_cells));
  height.values = map_grids(std::plus<>(), uncut, smoothed(rounded, brink_cells / 3));
  // A beach ends before the foot of a bluff, or it would be sampled up the bluff's face.
  parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
    float highest = sea_level;
    for (int side = 0; side < 9 && beach(col, row) > 0; ++side)
      highest = std::max(highest, height.values.clamped(col + side % 3 - 1, row + side / 3 - 1));
    beach(col, row) *= smoothstep(3 * berm_height, 2 * berm_height, highest - sea_level);
  });
  constexpr float reworked = 1;  // metres of change that leave none of the older forms
  fade_creases(
      map_grids([](float now,
                   float before) { return smoothstep(0.0F, reworked, std::abs(now - before)); },
                height.values, uncut),
      land.fields);
}

}  // namespace

Params describe(ShoreParams& p) {
  using enum Rank;
  return {
      {"cliffs", "Sea cliffs", &p.cliffs, "How far the waves have cut the headlands back.", main,
       within(0, 1)},
      {"beaches", "Beaches", &p.beaches, "How much sand lies in the bays.", main, within(0, 1)},
  };
}

ErodedHeights work_shores(const ShoreParams& params, double brink_cells, Seed seed, float sea_level,
                          const Domain& domain, ErodedHeights land) {
  // In metres.
  constexpr double fetch = 170;  // the water within about this distance makes the waves
  constexpr float greatest_retreat = 130;
  constexpr float platform_depth = 2.5F;
  constexpr double rock_wavelength = 110;
  constexpr double beach_rounding = 36;
  constexpr float widest_beach = 110;
  // Ranges of exposure, which is the fraction of the ground within the fetch that is sea.
  constexpr Range inlet{0.1, 0.2};
  constexpr Range headland{0.4, 0.62};

  constexpr float cliff_grade = 2.6F;
  constexpr float gentlest_shore = 0.05F;  // rise over run; flatter land counts as near the sea
  constexpr int full_size = 12;            // fetches across a map that has waves of full size
  constexpr float rock_contrast = 1.6F;    // how much the rock's noise varies the retreat
  constexpr double full_beaches = 0.2;     // below this setting, beaches fade out
  Field& height = land.height;
  const Lattice& lattice = height.lattice;
  const auto cell = float(lattice.spacing);
  const auto scale = float(
      std::min(1.0, domain.tile_side() / (full_size * fetch)));  // small maps have small waves
  const Grid<float> exposure =
      smoothed(map_grids([&](float here) { return smoothstep(1.0F, -1.0F, here - sea_level); },
                         height.values),
               std::max(scale * fetch / cell, 2.0));
  Grid<float> inland = limit_rise(
      map_grids([&](float here) { return std::max(here - sea_level, 0.0F) / gentlest_shore; },
                height.values),
      cell);
  if (brink_cells > 0) inland = smoothed(std::move(inland), 2 * brink_cells);
  const Grid<float> uncut = height.values;
  const Grid<float> rock =
      sample_noise({.scale = scale * rock_wavelength, .octaves = 3, .persistence = 0.55},
                   mix(seed, "sea cliffs"), lattice);
  const Grid<float> graded = smoothed(height.values, scale * beach_rounding / cell);
  Grid<float> beach(lattice.cols, lattice.rows);
  parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
    float& here = height.values(col, row);
    const double open = exposure(col, row);
    const auto attack = float(params.cliffs * smoothstep(headland.low - 0.1, headland.high, open));
    const float retreat =
        scale * greatest_retreat * attack * std::max(1 + rock_contrast * rock(col, row), 0.0F);
    const float behind = std::max(inland(col, row) - retreat, 0.0F);
    // With a rounded brink, the cliff's plane curves up, so that it cuts no mountain far inland.
    const float steepening = brink_cells > 0 ? 1 + behind / greatest_retreat : 1;
    const float cliff =
        sea_level - platform_depth * saturate(4 * attack) + cliff_grade * behind * steepening;

    const float above = graded(col, row) - sea_level;
    const float width = scale * widest_beach * float(params.beaches) + cell;
    const float bay = float(smoothstep(inlet.low, inlet.high, open) *
                            smoothstep(headland.low + 0.1, headland.low, open) *
                            smoothstep(0.0, full_beaches, params.beaches)) *
                      smoothstep(width, width / 3, inland(col, row)) *
                      smoothstep(4 * berm_height, berm_height, std::abs(above));
    if (land.reshaped)
      here = blend(std::min(here, cliff),
                   std::min(sea_level + above / 3, std::max(here, sea_level + berm_height)), bay);
    beach(col, row) =
        saturate(2 * bay) * smoothstep(berm_height, berm_height / 2, here - sea_level);
  });
  if (brink_cells > 0) round_cliffs(uncut, brink_cells, sea_level, beach, land);
  land.fields.publish(FieldId::sand, map_grids([](float a, float b) { return std::max(a, b); },
                                               land.fields.sample(FieldId::sand, lattice), beach));
  land.fields.publish(FieldId::beach, std::move(beach));
  return land;
}

}  // namespace comarca
