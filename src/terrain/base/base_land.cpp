#include "terrain/base/base_land.h"

#include "core/base/parallel.h"
#include "terrain/base/ranges.h"

namespace comarca {
namespace {

constexpr int curve_steps = 4096;

/// Quantises a height from 0 to 1 into smooth steps. `edge`, from 0 to 1, makes the risers steeper.
float terraced(float share, int terraces, float edge) {
  constexpr float most_narrowing = 0.48F;  // under 0.5, so that a riser never has zero width
  const float level = share * float(terraces);
  const auto step = float(int(level));
  const float half_riser = 0.5F - most_narrowing * edge;
  return (step + smoothstep(0.5F - half_riser, 0.5F + half_riser, level - step)) / float(terraces);
}

}  // namespace

Params describe(ShapeParams& p) {
  using enum Rank;
  const auto point = [](glm::dvec2& xy) {
    return Param{"", "Point", &xy, "A height before and after the curve.", more, within(0, 1)};
  };
  return {
      {"coast", "Coast", &p.coast,
       "Tilts the land down to one side, so that the sea lies there. An endless world gets more "
       "sea.",
       main, within(0, 1)},
      {"coast_side", "Coast's side",
       Choice(&p.coast_side, {"any", "north", "east", "south", "west"}),
       "Where a bounded map's sea lies. With `any`, the seed chooses.", main},
      {"gulfs", "Gulfs", &p.gulfs,
       "How far the seed may bend that coast, into a gulf at the end of one great valley, or a "
       "peninsula with many rivers.",
       more, within(0, 1)},
      {"ranges", "Ranges", &p.ranges,
       "Draws the mountains out into ranges, which run as the seed chooses.", main, within(0, 1)},
      {"island", "Island", &p.island,
       "Lowers the land toward all edges of the map. An endless world gets much more sea.", main,
       within(0, 1)},
      {"ragged", "Ragged island", &p.ragged,
       "Gives a bounded map's island a shape of its own, with peninsulas, gulfs and islets.", more,
       within(0, 1)},
      {"curve", "Height curve", List(&p.curve, point),
       "Remaps heights. Sag it for wide lowlands; bulge it for plateaus.", main, within(0, 16),
       "points"},
      {"full_size", "Full size", &p.full_size,
       "A map that is smaller than this has smaller and lower mountains, so that its slopes stay "
       "as they were. At 0 it has the whole relief.",
       more, within(0, 1e6), "m", slider(0, 16384)},
      {"terraces", "Terraces", &p.terraces, "Steps in the relief; 0 for none.", more,
       within(0, 256), "", slider(0, 32)},
      {"terrace_edge", "Terrace edge", &p.terrace_edge, "How abrupt the steps are.", more,
       within(0, 1)},
  };
}

double curve_at(const std::vector<glm::dvec2>& points, double x) {
  std::vector<glm::dvec2> knots = points;
  knots.insert(knots.end(), {{0, 0}, {1, 1}});
  const auto input = [](glm::dvec2 knot) { return knot.x; };
  std::ranges::stable_sort(knots, {}, input);
  const auto same_input = [](glm::dvec2 a, glm::dvec2 b) { return a.x == b.x; };
  knots.erase(std::unique(knots.begin(), knots.end(), same_input), knots.end());

  const int last = int(knots.size()) - 2;
  const auto secant = [&](int span) {
    const glm::dvec2 step = knots[std::clamp(span, 0, last) + 1] - knots[std::clamp(span, 0, last)];
    return step.y / std::max(step.x, 1e-9);
  };
  const auto tangent = [&](int knot) {
    const double product = secant(knot - 1) * secant(knot);
    return product > 0 ? 2 * product / (secant(knot - 1) + secant(knot)) : 0;
  };
  int i = 0;
  while (i < last && x > knots[i + 1].x) ++i;
  const double width = knots[i + 1].x - knots[i].x;
  const double t = (x - knots[i].x) / width;
  return blend(knots[i].y, knots[i + 1].y, smoothstep(0.0, 1.0, t)) +
         width * t * (1 - t) * (tangent(i) * (1 - t) - tangent(i + 1) * t);
}

BaseLand::BaseLand(Settings settings, const std::optional<Lattice>& survey)
    : settings_(std::move(settings)) {
  if (settings_.noise.origin == Origin::middle) settings_.noise.offset -= settings_.map.centre();
  for (int i = 0; i <= curve_steps + 1 && !settings_.shape.curve.empty(); ++i) {
    curve_.push_back(float(curve_at(settings_.shape.curve, saturate(double(i) / curve_steps))));
  }
  if (survey && settings_.noise.normalise == Normalisation::stretch && !settings_.imported)
    stretch_over(*survey);
  settings_.sketch = std::make_shared<const Sketch>(
      adapt_to_land(sketch(), std::bind_front(&BaseLand::sketched, this)));
}

Grid<float> BaseLand::unstretched(const Lattice& lattice) const {
  Grid<float> shares = unshaped(lattice);
  settings_.coastline.shape(shares, lattice);
  return shares;
}

void BaseLand::stretch_over(const Lattice& survey) {
  if (const auto [lowest, highest] = std::ranges::minmax(unstretched(survey)); highest > lowest) {
    lowest_ = lowest;
    span_ = highest - lowest;
  }
}

Grid<float> BaseLand::sample(const Lattice& lattice) const {
  return sketched(sketch(), sketch().strokes.size(), lattice);
}

Grid<float> BaseLand::sketched(const Sketch& sketch, std::size_t strokes,
                               const Lattice& lattice) const {
  constexpr double sketch_cells = 64;  // across the map: the sketch gives only the broad forms
  Grid<float> height = unsketched(lattice);
  if (strokes > 0) {
    const Lattice coarse =
        sketch.seed.period.dividing(lattice.box(), sketch.side / sketch_cells).grown(2);
    const Grid<float> before = unsketched(coarse);
    Grid<float> after = before;
    const Grid<float> kept = deform_to_sketch(sketch, strokes, coarse, after);
    after = map_grids([](float to, float share, float from) { return to - share * from; }, after,
                      kept, before);
    height = map_grids(
        [](float fine, float share, float added) { return std::max(share * fine + added, 0.0F); },
        height, resample(kept, coarse, lattice, Filter::cubic),
        resample(after, coarse, lattice, Filter::cubic));
  }
  for (const Volcano& volcano : settings_.volcanoes.near(lattice.box()))
    raise_cone(volcano, lattice, height);
  return height;
}

Grid<float> BaseLand::unsketched(const Lattice& lattice) const {
  Grid<float> height = unshaped(lattice);
  const std::optional<Grid<float>> factors = settings_.coastline.shape(height, lattice);
  const auto relief = float(settings_.relief);
  parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
    const float share = shaped(saturate((height(col, row) - lowest_) / span_));
    height(col, row) = settings_.lowering(share * (factors ? (*factors)(col, row) : 1) * relief);
  });
  return height;
}

Grid<float> BaseLand::unshaped(const Lattice& lattice) const {
  constexpr float noise_gain = 0.55F;  // octaves seldom add up to their full range
  const Keyed<Grid<float>>& imported = settings_.imported;
  const auto weight = float(imported ? settings_.import_weight : 0);
  const auto from_file = [&] {
    return resample(*imported, lattice_filling(settings_.map, {imported->cols(), imported->rows()}),
                    lattice, Filter::cubic);
  };
  if (weight == 1) return from_file();
  Grid<float> shares = sample_noise(settings_.noise, settings_.seed, lattice);
  for (float& share : shares) share = 0.5F + noise_gain * share;
  if (settings_.shape.ranges > 0)
    fold_into_ranges(settings_.shape.ranges, settings_.noise, settings_.seed, lattice, shares);
  if (weight == 0) return shares;
  return map_grids([&](float noise, float file) { return blend(noise, file, weight); }, shares,
                   from_file());
}

float BaseLand::shaped(float share) const {
  if (!curve_.empty()) {
    const float position = share * curve_steps;
    const int i = int(position);
    share = saturate(blend(curve_[i], curve_[i + 1], position - float(i)));
  }
  const ShapeParams& shape = settings_.shape;
  return shape.terraces > 0 ? terraced(share, shape.terraces, float(shape.terrace_edge)) : share;
}

}  // namespace comarca
