#include "retired/passes.h"

#include "terrain/hydrology/river_floors.h"

namespace comarca {
namespace {

constexpr float brim_grade = 0.002F;     // of a filled basin, toward its outlet
constexpr float pass_grade = 0.004F;     // of the bed through a pass
constexpr float lowest_pass = 0.02F;     // of the relief
constexpr float full_strength = 0.4F;    // erosion that is at least this strong cuts deepest
constexpr float deepest_share = 0.9F;    // of a basin's depth that a pass drains
constexpr double flank_of_talus = 0.55;  // the slope of a pass's sides, relative to the talus slope
constexpr double flank_cells = 8;        // how far the sides reach

/// The height of a stream bed that falls all the way from each basin's floor to an outlet.
Grid<float> falling_beds(const ErosionTask& task, const Grid<float>& base, const Mask& outlets,
                         const Lattice& lattice, Seed seed) {
  const Grid<std::uint32_t> flow_bias = make_flow_bias(lattice, seed);
  const auto cell = float(lattice.spacing);
  Grid<float> filled = base;
  fill_to_drain(filled, outlets, flow_bias, brim_grade * cell);
  Drainage drainage;
  drain(filled, outlets, flow_bias, drainage);

  const float silt =
      1 - deepest_share * smoothstep(0.0F, full_strength, float(task.params.strength));
  Grid<float> bed =
      map_grids([&](float low, float brim) { return blend(low, brim, silt); }, base, filled);
  const float lowest = std::max(task.sea_level, lowest_pass * task.relief);
  for (const int from : drainage.order) {
    float& below = bed[drainage.receiver[from]];
    below = std::min(below, std::max(bed[from] - pass_grade * cell, lowest));
  }
  return bed;
}

}  // namespace

Field cut_passes(const ErosionTask& task, const Lattice& lattice, Seed seed) {
  Grid<float> base = task.base(lattice);
  const Mask outlets = RiverFloors(task.planned, lattice).pin_outlets(base, task.sea_level);
  const Grid<float> bed = falling_beds(task, base, outlets, lattice, seed);

  const auto cell = float(lattice.spacing);
  const double flank = flank_of_talus * grade_of(task.params.talus_angle);
  Grid<float> cut(lattice.cols, lattice.rows);
  for (int i = 0; i < bed.size(); ++i) {
    if (bed[i] >= base[i]) continue;
    const glm::dvec2 place = lattice.at_index(i);
    const Box reach = Box{place, place}.grown(flank_cells * lattice.spacing);
    lattice.for_each_in(reach, [&](int col, int row) {
      const double away = glm::distance(lattice.at(col, row), place);
      const double excess = std::min<double>(
          base(col, row) - bed[i] - flank * std::max(away - cell, 0.0), base[i] - bed[i]);
      const double fade = smoothstep(flank_cells, flank_cells / 2, away / cell);
      cut(col, row) = std::max(cut(col, row), float(excess * fade));
    });
  }
  return {lattice, std::move(cut)};
}

}  // namespace comarca
