#include "terrain/base/map.h"

namespace comarca {

namespace {

/// The solver's cells along the longer side, where every level of erosion must tile the land.
int tiling_cells(int grid) { return int(std::bit_ceil(unsigned(grid - 1))); }

}  // namespace

Period MapParams::period() const {
  if (!wraps()) return {};
  const double cell = side() / tiling_cells(grid);
  const glm::dvec2 whole = glm::max(glm::round(size / cell), 1.0) * cell;
  return {{whole.x, wrap == Wrap::both ? whole.y : 0}};
}

Lattice MapParams::lattice_for(const Box& area, int samples) const {
  constexpr double slack = 1e-6;  // cells
  const Lattice square = lattice_over(area, samples);
  const glm::dvec2 missed = (square.box().high - area.high) * glm::sign(period().size);
  const bool is_whole = area.low == box().low && area.high == box().high;
  return is_whole && glm::length(missed) > slack * square.spacing
             ? lattice_filling(area, {square.cols, square.rows})
             : square;
}

Lattice MapParams::solve_lattice() const {
  return lattice_over({{0, 0}, tile()}, endless || wraps() ? tiling_cells(grid) + 1 : grid);
}

Params describe(MapParams& p) {
  using enum Rank;
  return {
      {"size", "Size", &p.size, "Width from west to east, and depth from north to south.", main,
       within(1, 1e6), "m", slider(128, 16384)},
      {"relief", "Relief", &p.relief, "The span of heights.", main, within(0.01, 20000), "m",
       slider(5, 3000)},
      {"endless", "Endless", &p.endless,
       "The world goes on in every direction. The size is then that of the regions that it is made "
       "in, and counts of castles and trees are for each region.",
       main},
      {"wrap", "Wrap", Choice(&p.wrap, {"none", "x", "both"}),
       "Makes the map tileable: from east to west with `x`, or also from north to south. See "
       "[Strategy and 2D maps](strategy.md).",
       main},
      {"floor", "Floor", &p.floor, "The altitude at which the relief begins. Exports add it.", more,
       within(-20000, 20000), "m", slider(-500, 3000)},
      {"resolution", "Resolution", &p.resolution,
       "Samples along the longer side. It changes how finely the land is sampled, never the land.",
       main, within(2, 32769), "", slider(65, 4097)},
      {"grid", "Simulation grid", &p.grid,
       "Samples along the longer side for erosion, water and roads. Finer is slower, and gives "
       "another landscape in the small.",
       more, within(33, 2049), "", slider(129, 1025)},
  };
}

}  // namespace comarca
