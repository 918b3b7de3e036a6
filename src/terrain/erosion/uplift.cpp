#include "terrain/erosion/uplift.h"

#include "terrain/hydrology/river_floors.h"

namespace comarca {

float basin_width(float area, const Lattice& lattice, const ErosionTask& task) {
  return std::sqrt(area) * float(lattice.spacing / task.params.valley_size);
}

Grid<float> floor_distances(const ErosionTask& task, const NetworkLevel& level,
                            const Grid<float>& height) {
  constexpr float first_floor = 3;      // basin width from which a floor is certain
  constexpr float widest_basin = 5;     // larger ones have floors no wider
  constexpr float floor_width = 0.05F;  // of the basin's width
  constexpr float upland = 0.3F;        // of the relief
  Grid<float> area = level.drainage.area;
  RiverFloors(task.planned, level.lattice).set_drainage_area(area);
  const auto edge = [&](float cells, float ground) {
    const float width = basin_width(cells, level.lattice, task);
    const float lowland = 1 / (1 + square(ground / (upland * task.relief)));
    const float floor =
        floor_width * float(task.params.sediment) * lowland * std::min(width, widest_basin);
    return float(task.params.valley_size) *
           (square(square(saturate(1 - width / first_floor))) - floor);
  };
  return limit_rise(map_grids(edge, area, height), float(level.lattice.spacing));
}

Grid<float> least_depths(const UpliftRules& rules, const ErosionTask& task, const Grid<float>& base,
                         const Lattice& lattice) {
  const Grid<float> falls = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    const float grade = glm::length(gradient_at(base, col, row, lattice.spacing));
    return rules.on_a_plain * task.relief + float(rules.of_fall * task.params.valley_size) * grade;
  });
  return smoothed(falls, task.params.valley_size / lattice.spacing);
}

SlopeLaw uplifted(const UpliftRules& rules, SlopeLaw law, const Grid<float>& uplift,
                  const Grid<float>& base, float relief) {
  constexpr float flattening = 1.6F;
  constexpr float least_base = 0.01F;  // of the relief; avoids dividing by 0
  parallel_cells(base.cols(), base.rows(), [&](int col, int row) {
    const float share = uplift(col, row) / (std::abs(base(col, row)) + least_base * relief);
    law.envelope(col, row) += uplift(col, row);
    law.steepest(col, row) *= 1 + rules.steepening * std::max(share, 0.0F);
    law.least_depth(col, row) *= std::max(1 + flattening * std::min(share, 0.0F), rules.flattest);
  });
  return law;
}

void fit_uplift(const UpliftRules& rules, const ErosionTask& task, const Grid<float>& base,
                const Field& height, Grid<float>& uplift) {
  constexpr float greatest_subsidence = 0.4F;  // of the base's height
  const Grid<float> deficit =
      smoothed(map_grids(std::minus<>(), base, height.values),
               rules.reach * task.params.valley_size / height.lattice.spacing);
  uplift = map_grids(
      [&](float old, float more, float top) {
        return std::max(std::min(old + rules.gain * more, rules.greatest * top),
                        -greatest_subsidence * top);
      },
      uplift, deficit, base);
}

Grid<float> with_passes(Grid<float> base, const NetworkLevel& level, const ErosionTask& task) {
  constexpr double least_basin = 1.0 / 12;  // map widths
  const auto least_area =
      float(square(least_basin * task.domain.tile_side() / level.lattice.spacing));
  const Drainage& drainage = level.drainage;
  for (const int cell : drainage.order) {
    float& below = base[drainage.receiver[cell]];
    if (drainage.area[cell] >= least_area) below = std::min(below, base[cell]);
  }
  return base;
}

Grid<float> first_outlets(const Grid<float>& base, const NetworkLevel& level,
                          const ErosionTask& task) {
  constexpr float deepest = 0.6F;       // of the base's height
  constexpr float widest_basin = 2.0F;  // valley sizes; larger streams cut no deeper
  const Grid<float> passes = with_passes(base, level, task);
  return make_grid(base.cols(), base.rows(), [&](int col, int row) {
    const float grade = glm::length(gradient_at(base, col, row, level.lattice.spacing));
    const float width = basin_width(level.drainage.area(col, row), level.lattice, task);
    const float depth = grade * float(task.params.valley_size) * std::min(width, widest_basin) / 2;
    return passes(col, row) - std::min(depth, deepest * passes(col, row));
  });
}

}  // namespace comarca
