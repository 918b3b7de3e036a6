// Lays river curves onto a lattice of any spacing.
#include "terrain/water/rivers.h"

namespace comarca {
namespace {

constexpr double bank_grade = 0.3;
constexpr double widest_brook = 6;  // metres of half-width that a brook may swell to

double half_width_at(const River& river, const Projection& projection) {
  return blend(river.widths[projection.segment], river.widths[projection.segment + 1],
               projection.along) /
         2;
}

/// Metres from the water's edge within which a river shapes its banks.
double bank_reach(double width) { return 10 + 0.7 * width; }

/// From 0 to 1: how much the banks at a point must be protected. Each segment cuts a round hollow,
/// so in a cascade those downstream would cut these banks far below the water beside them.
double undercut_at(const River& river, int point) {
  constexpr double slight = 1.5;  // metres under the surface
  constexpr double severe = 2;
  const glm::dvec3 here = river.points[point];
  const double half_width = river.widths[point] / 2;
  const double reach = bank_reach(river.widths[point]);
  double deepest = 0;
  for (std::size_t below = point + 1; below < river.points.size(); ++below) {
    const double apart = glm::distance(on_map(here), on_map(river.points[below]));
    const double ashore = glm::length(glm::dvec2(apart, half_width)) - half_width;
    if (ashore > reach) break;
    deepest = std::max(deepest, (here.y - river.points[below].y - bank_grade * ashore) *
                                    smoothstep(reach, 0.0, ashore));
  }
  return smoothstep(slight, severe, deepest);
}

/// The point of any river whose edge is nearest to a sample.
struct NearestBank {
  float ashore;   ///< metres from the water's edge; negative in the water
  float surface;  ///< the height of the water there
  const River* river = nullptr;
  int segment = 0;
  float along = 0;  ///< 0 to 1 of the segment
};

/// Gives back to an undercut bank what was cut from it below the water's surface.
float with_bank_restored(float carved, float uncut, const NearestBank& bank) {
  constexpr float crest_grade = 0.5F;  // down from the water's edge, to both sides
  const float crest = std::min(uncut, bank.surface - crest_grade * std::abs(bank.ashore));
  if (carved >= crest) return carved;
  const double undercut = blend(undercut_at(*bank.river, bank.segment),
                                undercut_at(*bank.river, bank.segment + 1), bank.along);
  return blend(carved, crest, float(undercut));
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
  Grid<NearestBank> nearest(lattice.cols, lattice.rows, {far, no_water});
  for (const River& river : rivers) {
    const auto valley = [&](int segment) { return bank_reach(river.widths[segment]); };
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
      if (float(ashore) < nearest(col, row).ashore)
        nearest(col, row) = {float(ashore), float(surface), &river, projection.segment,
                             float(projection.along)};
    });
  }
  Grid<float> depths(lattice.cols, lattice.rows, dry_depth);
  for (int i = 0; i < depths.size(); ++i) {
    const NearestBank& bank = nearest[i];
    if (bank.river == nullptr) continue;
    height[i] = with_bank_restored(height[i], uncut[i], bank);
    depths[i] = std::max(std::min(bank.surface - height[i], -0.6F * bank.ashore), dry_depth);
  }
  return depths;
}

}  // namespace comarca
