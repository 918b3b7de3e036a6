#include "land/outlines.h"

#include "core/flood.h"
#include "core/polygon.h"

namespace comarca {
namespace {

/// How many times the outline winds round each sample, clockwise less anticlockwise.
Grid<int> winding_numbers(const Path& outline, const Lattice& lattice) {
  Grid<int> winding(lattice.cols, lattice.rows);
  for (int row = 0; row < lattice.rows; ++row) {
    const double z = lattice.z(row);
    for_each_side(outline, [&](glm::dvec2 from, glm::dvec2 to) {
      if ((from.y > z) == (to.y > z)) return;
      const double x = blend(from.x, to.x, (z - from.y) / (to.y - from.y));
      winding(lattice.nearest({x, z}).x, row) += to.y > z ? -1 : 1;
    });
    for (int col = 1; col < lattice.cols; ++col) winding(col, row) += winding(col - 1, row);
  }
  return winding;
}

}  // namespace

Path traced_once(const Path& outline) {
  constexpr int samples_across = 192;
  // Shares of the enclosed ground.
  constexpr double most_overlap = 0.02;  // as where a hand overshoots the start
  constexpr double least_wound = 0.15;   // an outline that is traced there and back cancels out
  const Lattice lattice = lattice_over(bounds_of(outline).grown(0.01), samples_across).grown(2);
  Grid<std::uint8_t> line(lattice.cols, lattice.rows);
  for (const glm::ivec2 cell : cells_along(respaced(closed(outline), lattice.spacing), lattice))
    line(cell.x, cell.y) = 1;
  Grid<float> enclosed(lattice.cols, lattice.rows, 1);
  flood_from_rim(lattice.cols, lattice.rows, [&](int cell) {
    return line[cell] == 0 && std::exchange(enclosed[cell], 0.0F) != 0;
  });

  const Grid<int> winding = winding_numbers(outline, lattice);
  int inside = 0;
  int wound = 0;
  int overlapped = 0;
  for (int cell = 0; cell < line.size(); ++cell) {
    if (enclosed[cell] == 0 || line[cell] != 0) continue;
    ++inside;
    wound += int(winding[cell] != 0);
    overlapped += int(std::abs(winding[cell]) > 1);
  }
  if (overlapped <= most_overlap * inside && wound >= least_wound * inside) return outline;
  const std::vector<Path> boundaries = outlines_above({lattice, std::move(enclosed)}, 0.5F);
  return simplified(std::ranges::max(boundaries, {}, area_of), lattice.spacing);
}

}  // namespace comarca
