// Carves river beds and banks into a lattice of any spacing.
#include "terrain/water/rivers.h"

#include "noise/patches.h"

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

constexpr float unreached = 1e9F;    // metres
constexpr float levee_grade = 0.5F;  // down from the water's edge, to both sides

/// The water of one river near a sample. Inside a bend the nearest point jumps, but a mean that
/// favours the nearest is smooth.
struct MeanWater {
  // Sums of the water's height, of how firmly it shapes this ground, and of their weights.
  double surfaces = 0;
  double holds = 0;
  double weights = 0;
  float ashore = unreached;  ///< metres from its edge; negative in it

  /// The height at the sample of a levee that would hold this water.
  float levee_top() const {
    return weights == 0 ? -unreached : float(surfaces / weights) - levee_grade * std::abs(ashore);
  }
};

/// The rivers near one sample.
struct NearestWater {
  float ashore;                  ///< metres from the nearest water's edge; negative in the water
  float surface;                 ///< the height of the water there
  const River* river = nullptr;  ///< the one that is being carved
  MeanWater current{};           ///< of that river
  MeanWater earlier{};           ///< of the river before it that needs the highest levee

  const MeanWater& highest() const {
    return current.levee_top() > earlier.levee_top() ? current : earlier;
  }
};

/// Metres by which to raise the ground beside a river, so that the water does not stand well over
/// it. That happens where a river crosses a slope, and beside a cascade, whose banks are gullied
/// and undercut by the bed below.
float levee_height(float ground, const NearestWater& water) {
  // Metres of water over the ground.
  constexpr float tolerated = 1;
  constexpr float mended = 1.6F;
  constexpr float left = 0.4F;
  const MeanWater& highest = water.highest();
  // One river's levee must not dam another.
  const float ashore = std::max(std::abs(highest.ashore), std::abs(water.ashore));
  const float overflow = float(highest.surfaces / highest.weights) - levee_grade * ashore - ground;
  return (overflow - left) * smoothstep(tolerated, mended, overflow) *
         float(highest.holds / highest.weights);
}

/// How sharply a river turns at each point, from -1 to 1: positive toward `perpendicular`.
float bend_at(const River& river, int point) {
  constexpr int span = 2;             // points to either side
  constexpr double tight_widths = 7;  // the radius of a full bend
  const int last = int(river.points.size()) - 1;
  const glm::dvec2 here = on_map(river.points[point]);
  const glm::dvec2 before = here - on_map(river.points[std::max(point - span, 0)]);
  const glm::dvec2 after = on_map(river.points[std::min(point + span, last)]) - here;
  const double lengths =
      glm::length(before) * glm::length(after) * (glm::length(before) + glm::length(after));
  const double curvature = 2 * glm::dot(perpendicular(before), after) / (lengths + 1e-9);
  return float(std::clamp(tight_widths * river.widths[point] * curvature, -1.0, 1.0));
}

/// The cross-sections of rivers with natural banks.
class NaturalBanks {
 public:
  NaturalBanks(Seed seed, const Lattice& lattice) : seed_(seed), lattice_(lattice) {}

  /// The ground at a sample, in metres over the water's surface. `ashore` is its distance from the
  /// water's edge, and `depth` that of an even bed.
  double height(const River& river, const Projection& projection, glm::ivec2 sample, double ashore,
                double depth) {
    constexpr double bar_grade = 0.06;
    constexpr double plain_grade = 0.4;
    constexpr double cut_grade = 1.5;
    constexpr double bar_widths = 0.9;    // half widths of the river, after which the bank rises
    constexpr double riffle_depth = 0.6;  // of the even bed's
    constexpr double pool_depth = 1.7;
    constexpr double raggedness = 0.55;  // of the distance ashore
    if (&river != river_ || projection.segment != segment_) follow(river, projection.segment);
    const double bend = blend(bends_.x, bends_.y, float(projection.along));
    // 1 on the inside of a bend, and -1 on its outside.
    const double inner =
        -bend * glm::dot(projection.offset, across_) / (projection.distance + 1e-6);
    const double half_width = projection.distance - ashore;
    const double beyond = std::max(ashore, 0.0) * (1 + raggedness * ragged_(sample.x, sample.y));
    const double bar = bar_widths * half_width * saturate(inner);
    float& gravel = bars(sample.x, sample.y);
    gravel = std::max(gravel, float(smoothstep(1.0, 0.0, beyond - 1.5 * bar + 0.5)));
    if (ashore < 0)
      return -depth * blend(riffle_depth, pool_depth, std::abs(bend)) *
             (1 - 0.6 * inner * projection.distance / half_width);
    return bar_grade * beyond +
           blend(plain_grade, cut_grade, saturate(-inner)) * std::max(beyond - bar, 0.0);
  }

  Grid<float> bars;  ///< empty until a river reaches the lattice

 private:
  void follow(const River& river, int segment) {
    constexpr double ragged_size = 14;  // metres
    if (bars.empty()) {
      bars = {lattice_.cols, lattice_.rows};
      ragged_ = sample_patches(ragged_size, mix(seed_, "banks"), lattice_, 3);
    }
    river_ = &river;
    segment_ = segment;
    bends_ = {bend_at(river, segment), bend_at(river, segment + 1)};
    const glm::dvec2 step = on_map(river.points[segment + 1] - river.points[segment]);
    across_ = perpendicular(step) / (glm::length(step) + 1e-9);
  }

  Seed seed_;
  Lattice lattice_;
  Grid<float> ragged_;
  const River* river_ = nullptr;
  int segment_ = 0;
  glm::vec2 bends_{0};  ///< at the segment's ends
  glm::dvec2 across_{0};
};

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

RiverBeds carve_rivers(const std::vector<River>& rivers, const Lattice& lattice,
                       const std::function<float(glm::dvec2)>& still_water,
                       std::optional<Seed> bank_seed, Grid<float>& height) {
  // A brook narrower than the samples would fall apart into puddles.
  const double least_half_width = std::min(0.75 * lattice.spacing, widest_brook);
  const Grid<float> uncut = height;
  NaturalBanks banks(bank_seed.value_or(0), lattice);
  // Few samples lie near a river, so those are listed, each with its index in the grid.
  std::vector<std::pair<int, NearestWater>> nearest;
  Grid<int> entry(lattice.cols, lattice.rows, -1);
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
      const double section =
          surface + (bank_seed    ? banks.height(river, projection, {col, row}, ashore, depth)
                     : ashore < 0 ? -depth
                                  : bank_grade * ashore);
      const double hold = smoothstep(valley(projection.segment), 0.0, ashore);
      height(col, row) =
          std::min(height(col, row), float(blend<double>(uncut(col, row), section, hold)));
      if (entry(col, row) < 0) {
        entry(col, row) = int(nearest.size());
        nearest.emplace_back(entry.index(col, row), NearestWater{unreached, no_water});
      }
      NearestWater& bank = nearest[entry(col, row)].second;
      if (float(ashore) < bank.ashore)
        std::tie(bank.ashore, bank.surface) = std::pair(float(ashore), float(surface));
      const double weight = square(square(square(square(1 / (square(projection.distance) + 1)))));
      if (std::exchange(bank.river, &river) != &river) {
        bank.earlier = bank.highest();
        bank.current = {};
      }
      bank.current.surfaces += weight * surface;
      bank.current.holds += weight * std::min(2 * hold, 1.0);
      bank.current.weights += weight;
      bank.current.ashore = std::min(bank.current.ashore, float(ashore));
    });
  }
  Grid<float> depths(lattice.cols, lattice.rows, dry_depth);
  for (const auto& [i, bank] : nearest) {
    if (const float levee = levee_height(height[i], bank); levee > 0) {
      constexpr float shallows = 1;  // metres of a lake or the sea in which a levee fades out
      const float sunk = still_water(lattice.at_index(i)) - uncut[i];
      height[i] += levee * smoothstep(shallows, 0.0F, sunk);
    }
    depths[i] = std::max(std::min(bank.surface - height[i], -0.6F * bank.ashore), dry_depth);
  }
  return {std::move(depths), std::move(banks.bars)};
}

}  // namespace comarca
