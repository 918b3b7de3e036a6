#include "terrain/hydrology/river_floors.h"

#include "terrain/base/valleys.h"
#include "terrain/erosion/levels.h"
#include "terrain/erosion/slopes.h"

namespace comarca {

RiverFloors::RiverFloors(const Waterways& planned, const Lattice& lattice, bool areas) {
  constexpr float freeboard = 0.3F;    // metres from the water up to the floor
  constexpr float camber = 0.015F;     // rise over run, away from the water
  constexpr double usual_reach = 16;   // metres from the water to the floor's edge
  constexpr int metres_per_km = 1000;  // `unit_width` is the width of a river that drains 1 km²
  for (const auto& area : areas ? std::span(planned.areas) : std::span(planned.areas).first(0)) {
    lattice.for_each_in(area->distance.lattice.box(), [&](int col, int row) {
      if (area->distance_at(lattice.at(col, row)) < 0)
        cells_.push_back({row * lattice.cols + col, area->level, area->level, 0, false});
    });
  }
  if (planned.rivers.empty()) return;
  // The floor is 0.75 to 2 cells wide on each side, so that it has no gaps on any lattice.
  const double reach = std::max(0.75 * lattice.spacing, std::min(2 * lattice.spacing, usual_reach));
  const Grid<Bank> banks = nearest_banks(planned.rivers, lattice, reach);
  for (int i = 0; i < banks.size(); ++i) {
    const Bank bank = banks[i];
    if (bank.surface == no_water) continue;
    cells_.push_back(
        {i, bank.surface, bank.surface + freeboard + camber * std::max(bank.distance, 0.0F),
         float(square(metres_per_km * bank.width / planned.unit_width / lattice.spacing)),
         bank.surface <= float(planned.sea_level)});
  }
}

void RiverFloors::pin(Grid<float>& height) const {
  for (const Cell& cell : cells_) {
    height[cell.index] = cell.tidal ? std::min(height[cell.index], cell.height) : cell.height;
  }
}

void RiverFloors::mark(Mask& outlets, const Grid<float>& height) const {
  for (const Cell& cell : cells_) {
    if (height[cell.index] >= cell.surface || cell.tidal) outlets[cell.index] = 1;
  }
}

void RiverFloors::set_drainage_area(Grid<float>& area) const {
  for (const Cell& cell : cells_) {
    if (cell.area > 0) area[cell.index] = cell.area;
  }
}

Mask RiverFloors::pin_outlets(Grid<float>& height, float sea_level) const {
  pin(height);
  Mask outlets = find_outlets(height, sea_level);
  mark(outlets, height);
  return outlets;
}

Field lowest_valley_sides(const Waterways& planned, const Domain& domain) {
  constexpr float side_grade = 0.045F;
  constexpr float outer_grade = 0.25F;  // at which the bound falls away again, far from the river
  constexpr double reach_of_map = 0.1;
  const auto reach = float(reach_of_map * domain.tile_side());
  const Lattice lattice =
      lattice_around(domain.solved, std::max(domain.spacing, draft_lattice(domain.grid).spacing))
          .grown(8);
  const auto rise = [&](float away) {
    return side_grade * away -
           outer_grade * square(std::max(away - 0.25F * reach, 0.0F)) / (0.75F * reach);
  };
  // Limit the slope of the water levels: beside a steep reach or between two rivers, the nearest
  // river's level would change in a step.
  const Grid<Bank> banks = nearest_banks(planned.rivers, lattice, reach);
  const auto counts = [&](const Bank& bank) { return bank.surface > float(planned.sea_level); };
  const Grid<float> surfaces = limit_rise(
      map_grids([&](const Bank& bank) { return counts(bank) ? bank.surface : -no_water; }, banks),
      outer_grade / 2 * float(lattice.spacing));
  Grid<float> lowest = map_grids(
      [&](const Bank& bank, float surface) {
        return counts(bank) ? surface + rise(bank.distance) : no_water;
      },
      banks, surfaces);
  if (std::ranges::any_of(planned.rivers, is_torrent)) {
    // A torrent's limit would end in a cliff at `reach`, so it goes on falling from there.
    constexpr float end_grade = 0.4F;
    const Grid<float> depths =
        limit_rise(map_grids(std::negate<>(), lowest), end_grade * float(lattice.spacing));
    lowest = map_grids([](float limit, float depth) { return limit > no_water ? limit : -depth; },
                       lowest, depths);
  }
  for (const auto& area : planned.areas) {
    lattice.for_each_in(area->bank_box(), [&](int col, int row) {
      const float away = std::max(area->bank_distance(lattice.at(col, row)), 0.0F);
      const float above =
          area->kind == StrokeKind::lake ? rise(away) - side_grade / 2 * away : -outer_grade * away;
      lowest(col, row) = std::max(lowest(col, row), area->level + above);
    });
  }
  return {lattice, std::move(lowest)};
}

}  // namespace comarca
