#include "terrain/water/terrain_fields.h"

#include "terrain/water/lakes.h"

namespace comarca {
namespace {

/// The drainage area on a logarithmic scale from 0 to 1. `cell` is the spacing in metres.
Grid<float> flow_of(const Grid<float>& area, float cell) {
  constexpr float rill_log_area = 9;    // log2 of square metres: flow 0
  constexpr float river_log_area = 21;  // log2 of square metres: flow 1
  return map_grids(
      [&](float cells) {
        return saturate((rough_log2(cells * cell * cell) - rill_log_area) /
                        (river_log_area - rill_log_area));
      },
      area);
}

/// The topographic wetness index of Beven and Kirkby (1979): log(area per width / slope).
Grid<float> wetness_of(const Grid<float>& area, const Grid<glm::vec2>& gradient, float cell) {
  constexpr float least_grade = 0.02F;
  constexpr float driest_index = 4;
  constexpr float index_span = 8;
  constexpr float seepage_metres = 14;  // the radius of the blur
  constexpr int widest_blur = 8;        // cells
  const Grid<float> wetness = map_grids(
      [&](float cells, glm::vec2 slope) {
        const float index = rough_log2(cells * cell / (glm::length(slope) + least_grade));
        return saturate((index - driest_index) / index_span);
      },
      area, gradient);
  return blurred(wetness, std::clamp(round_to_int(seepage_metres / cell), 1, widest_blur));
}

/// Convexity from 0 to 1: how far each sample stands above its blurred surroundings.
Grid<float> curvature_of(const Grid<float>& height, const Grid<float>& smooth, float cell) {
  constexpr float ridge_bulge = 0.35F;  // cell widths above the surroundings that give 0.75
  return map_grids(
      [&](float here, float around) {
        const float bulge = (here - around) / (ridge_bulge * cell);
        return 0.5F + 0.5F * bulge / (1 + std::abs(bulge));
      },
      height, blurred(smooth, 1));
}

/// 1 on steep slopes without sediment. It is 0 around lakes, which would leak if detail cut their
/// rims.
Grid<float> bareness_of(const Grid<float>& sediment, const Grid<glm::vec2>& gradient,
                        const Grid<float>& lake_level) {
  constexpr float covered_grade = 0.12F;
  constexpr float bare_grade = 0.6F;
  constexpr int shore_gain = 4;  // bareness is 0 where a quarter of the surroundings is lake
  const Grid<float> shore =
      blurred(map_grids([](float level) { return level > no_water ? 1.0F : 0.0F; }, lake_level), 1);
  return map_grids(
      [](float lake, float cover, glm::vec2 slope) {
        return saturate(1 - shore_gain * lake) * (1 - cover) *
               smoothstep(covered_grade, bare_grade, glm::length(slope));
      },
      shore, sediment, gradient);
}

}  // namespace

void publish_terrain_fields(const Grid<float>& height, const Grid<float>& area,
                            const Grid<float>& lake_level, Fields& fields) {
  const auto cell = float(fields.lattice.spacing);
  const Grid<float> smooth = blurred(height, 1);
  const auto gradient = make_grid(height.cols(), height.rows(), [&](int col, int row) {
    return gradient_at(smooth, col, row, cell);
  });
  fields.publish(FieldId::slope_east, map_grids([](glm::vec2 slope) { return slope.x; }, gradient));
  fields.publish(FieldId::slope_south,
                 map_grids([](glm::vec2 slope) { return slope.y; }, gradient));
  fields.publish(FieldId::flow, flow_of(area, cell));
  fields.publish(FieldId::wetness, wetness_of(area, gradient, cell));
  fields.publish(FieldId::curvature, curvature_of(height, smooth, cell));
  Grid<float> covered = fields.at(FieldId::sediment);
  for (const FieldId loose : {FieldId::sand, FieldId::lava}) {
    if (!fields.has(loose)) continue;
    covered = map_grids([](float a, float b) { return std::max(a, b); }, covered, fields.at(loose));
  }
  fields.publish(FieldId::bareness, bareness_of(covered, gradient, lake_level));
  if (fields.has(FieldId::sand)) {
    // Dunes are added at sampling time, so their height must fade out at lakes and beaches.
    constexpr int lake_margin = 3;     // cells
    constexpr float most_lake = 0.3F;  // no dunes where this fraction of the surroundings is lake
    const Grid<float> lakes =
        blurred(map_grids([](float level) { return level > no_water ? 1.0F : 0.0F; }, lake_level),
                lake_margin);
    Grid<float> dunes =
        map_grids([](float sand, float beach,
                     float lake) { return (sand - beach) * smoothstep(most_lake, 0.0F, lake); },
                  fields.at(FieldId::sand), fields.sample(FieldId::beach, fields.lattice), lakes);
    if (fields.has(FieldId::dune_height))  // lowered by `drift_sand`, to stay under the relief
      dunes = map_grids(std::multiplies<>(), dunes, fields.at(FieldId::dune_height));
    fields.publish(FieldId::dune_height, std::move(dunes));
  }
}

}  // namespace comarca
