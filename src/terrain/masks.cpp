#include "terrain/masks.h"

#include "core/parallel.h"
#include "terrain/lakes.h"

namespace comarca {

Masks survey_masks(const Field& ground, const Grid<float>& area, Grid<float> sediment,
                   const Grid<float>& lake_level) {
  constexpr float rill_log_area = 9;    // log2 of square metres: flow 0
  constexpr float river_log_area = 21;  // flow 1
  const Lattice& lattice = ground.lattice;
  const auto cell = float(lattice.spacing);
  const Grid<float> smooth = blurred(ground.values, 1);
  const auto gradient = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    return gradient_at(smooth, col, row, cell);
  });

  Masks masks;
  masks.sediment = std::move(sediment);
  masks.slope_east = map_grids([](glm::vec2 slope) { return slope.x; }, gradient);
  masks.slope_south = map_grids([](glm::vec2 slope) { return slope.y; }, gradient);
  masks.flow = map_grids(
      [&](float cells) {
        return saturate((rough_log2(cells * cell * cell) - rill_log_area) /
                        (river_log_area - rill_log_area));
      },
      area);
  // The topographic wetness index of Beven and Kirkby (1979): log(area per width / slope).
  masks.wetness = blurred(map_grids(
                              [&](float cells, glm::vec2 slope) {
                                const float index =
                                    rough_log2(cells * cell / (glm::length(slope) + 0.02F));
                                return saturate((index - 4) / 8);
                              },
                              area, gradient),
                          std::clamp(round_to_int(14 / cell), 1, 8));
  masks.curvature = map_grids(
      [&](float here, float around) {
        const float bulge = (here - around) / (0.35F * cell);
        return 0.5F + 0.5F * bulge / (1 + std::abs(bulge));
      },
      ground.values, blurred(smooth, 1));
  // Detail must leave a lake's rim as it is, or the lake would leak.
  const Grid<float> shore =
      blurred(map_grids([](float level) { return level > no_water ? 1.0F : 0.0F; }, lake_level), 1);
  masks.bareness = map_grids(
      [](float lake, float cover, glm::vec2 slope) {
        return saturate(1 - 4 * lake) * (1 - cover) * smoothstep(0.12F, 0.6F, glm::length(slope));
      },
      shore, masks.sediment, gradient);
  return masks;
}

}  // namespace comarca
