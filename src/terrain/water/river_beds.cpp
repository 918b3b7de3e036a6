// Carves river beds and banks into a lattice of any spacing.
#include "terrain/water/rivers.h"

namespace comarca {
namespace {

constexpr double bank_grade = 0.3;
constexpr double widest_brook = 6;  // metres: the most that a brook's half width is widened to

double half_width_at(const River& river, const Projection& projection) {
  return blend(river.widths[projection.segment], river.widths[projection.segment + 1],
               projection.along) /
         2;
}

/// Metres from the water's edge within which a river shapes its banks.
double bank_reach(double width) { return 10 + 0.7 * width; }

/// From 0 to 1: whether a segment is a cascade, beside which the ground may lie far under the
/// water. Gullies run into its banks, and the round hollows of the segments below it undercut them.
double cascade_share(const River& river, int segment) {
  constexpr double gentle_grade = 0.03;
  constexpr double steep_grade = 0.08;
  const glm::dvec3 step = river.points[segment] - river.points[segment + 1];
  return smoothstep(gentle_grade, steep_grade, step.y / std::max(glm::length(on_map(step)), 0.1));
}

/// The rivers near one sample.
struct NearestBank {
  float ashore;   ///< metres from the nearest water's edge; negative in the water
  float surface;  ///< the height of the water there
  /// Sums of the height of the water near by and of its `cascade_share`, and of their weights.
  /// Inside a bend the nearest point jumps, but a mean that favours the nearest is smooth.
  double surfaces = 0;
  double cascades = 0;
  double weights = 0;
};

/// Raises the ground beside a cascade to a levee, where it lies well under the water.
float with_levee(float ground, const NearestBank& bank) {
  constexpr float overflow = 0.7F;     // metres by which the water may stand over its edge
  constexpr float levee_grade = 0.5F;  // down from there, to both sides
  if (bank.cascades == 0) return ground;
  const float crest =
      float(bank.surfaces / bank.weights) - overflow - levee_grade * std::abs(bank.ashore);
  return ground >= crest ? ground : blend(ground, crest, float(bank.cascades / bank.weights));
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
      NearestBank& bank = nearest(col, row);
      if (float(ashore) < bank.ashore)
        std::tie(bank.ashore, bank.surface) = std::pair(float(ashore), float(surface));
      const double weight = square(square(square(square(1 / (square(projection.distance) + 1)))));
      bank.surfaces += weight * surface;
      bank.cascades += weight * cascade_share(river, projection.segment) * std::min(2 * hold, 1.0);
      bank.weights += weight;
    });
  }
  Grid<float> depths(lattice.cols, lattice.rows, dry_depth);
  for (int i = 0; i < depths.size(); ++i) {
    const NearestBank& bank = nearest[i];
    if (bank.ashore == far) continue;
    height[i] = with_levee(height[i], bank);
    depths[i] = std::max(std::min(bank.surface - height[i], -0.6F * bank.ashore), dry_depth);
  }
  return depths;
}

}  // namespace comarca
