// Lays river curves onto a lattice of any spacing.
#include "water/rivers.h"

namespace comarca {
namespace {

constexpr double bank_grade = 0.3;
constexpr double widest_brook = 6;  // metres of half-width that a brook may swell to

double half_width_at(const River& river, const Projection& projection) {
  return blend(river.widths[projection.segment], river.widths[projection.segment + 1],
               projection.along) /
         2;
}

}  // namespace

Grid<float> bank_distances(const std::vector<River>& rivers, const Lattice& lattice, double reach) {
  Grid<float> distances(lattice.cols, lattice.rows, float(reach));
  for (const River& river : rivers) {
    sweep(
        river.points, lattice, [&](int segment) { return river.widths[segment + 1] / 2 + reach; },
        [&](int col, int row, const Projection& projection) {
          distances(col, row) = std::min(
              distances(col, row), float(projection.distance - half_width_at(river, projection)));
        });
  }
  return distances;
}

Grid<float> carve_rivers(const std::vector<River>& rivers, const Lattice& lattice,
                         Grid<float>& height) {
  constexpr float far = 1e9F;
  // A brook narrower than the samples would fall apart into puddles.
  const double least_half_width = std::min(0.75 * lattice.spacing, widest_brook);
  const Grid<float> uncut = height;
  Grid<glm::vec2> nearest(lattice.cols, lattice.rows, {far, no_water});  // bank distance, surface
  for (const River& river : rivers) {
    const auto valley = [&](int segment) { return 10 + 0.7 * river.widths[segment]; };
    const auto reach = [&](int segment) {
      return std::max(river.widths[segment + 1] / 2, least_half_width) + valley(segment);
    };
    sweep(river.points, lattice, reach, [&](int col, int row, const Projection& projection) {
      const double true_half_width = half_width_at(river, projection);
      const double half_width = std::max(true_half_width, least_half_width);
      const double surface = blend(river.points[projection.segment].y,
                                   river.points[projection.segment + 1].y, projection.along);
      const double ashore = projection.distance - half_width;
      const double deepest =
          (0.3 + 0.05 * true_half_width) * std::sqrt(true_half_width / half_width);
      const double depth = deepest * (1 - square(projection.distance / half_width));
      const double section = surface + (ashore < 0 ? -depth : bank_grade * ashore);
      const double hold = smoothstep(valley(projection.segment), 0.0, ashore);
      height(col, row) =
          std::min(height(col, row), float(blend<double>(uncut(col, row), section, hold)));
      if (float(ashore) < nearest(col, row).x) nearest(col, row) = {ashore, surface};
    });
  }
  Grid<float> depths(lattice.cols, lattice.rows, dry_depth);
  for (int i = 0; i < depths.size(); ++i) {
    if (nearest[i].x == far) continue;
    depths[i] = std::max(std::min(nearest[i].y - height[i], -0.6F * nearest[i].x), dry_depth);
  }
  return depths;
}

}  // namespace comarca
