#include "populate/settlement/roads/grading.h"

namespace comarca {
namespace {

constexpr double abutment = 4;         // metres that a bridge reaches past the water's edge
constexpr double clearance = 2.6;      // metres from a river's surface up to the deck
constexpr double grade_margin = 0.99;  // the share of the greatest grade that a profile uses
constexpr int profile_smoothing_passes = 16;

/// The lowest profile that is nowhere under `heights` and nowhere steeper than `grade`.
std::vector<double> envelope(std::vector<double> heights, const std::vector<double>& along,
                             double grade) {
  const int last = int(heights.size()) - 1;
  for (int i = 1; i <= last; ++i) {
    heights[i] = std::max(heights[i], heights[i - 1] - grade * (along[i] - along[i - 1]));
  }
  for (int i = last - 1; i >= 0; --i) {
    heights[i] = std::max(heights[i], heights[i + 1] - grade * (along[i + 1] - along[i]));
  }
  return heights;
}

/// The height of the river that a bridge at `place` would cross, or `no_water`.
double river_under(glm::dvec2 place, const std::vector<River>& rivers) {
  double surface = no_water;
  for (const River& river : rivers) {
    for (std::size_t i = 1; i < river.points.size(); ++i) {
      const glm::dvec2 from = on_map(river.points[i - 1]);
      const glm::dvec2 to = on_map(river.points[i]);
      const glm::dvec2 miss = blend(from, to, share_along(from, to, place)) - place;
      if (glm::dot(miss, miss) < square(river.widths[i] / 2 + abutment)) {
        surface = std::max(surface, river.points[i].y);
      }
    }
  }
  return surface;
}

/// The result of `river_under` for each point of a path.
std::vector<double> rivers_along(const Path& path, const RouteMap& map,
                                 const DrainedTerrain& terrain) {
  std::vector<double> surfaces;
  for (const glm::dvec2 place : path) {
    const glm::ivec2 cell = map.lattice.nearest(place);
    const bool near = std::ranges::any_of(neighbours, [&](glm::ivec2 side) {
      return map.passage.clamped(cell.x + side.x, cell.y + side.y) != RouteMap::open;
    });
    surfaces.push_back(near ? river_under(place, terrain.rivers) : no_water);
  }
  return surfaces;
}

/// A vertical profile from height `first` to `last` that balances cut and fill against `ground`,
/// and stays above `least` where the ends allow.
std::vector<glm::dvec3> profile(const Path& path, double first, double last, double max_grade,
                                std::vector<double> ground, std::vector<double> least) {
  const double grade = grade_margin * max_grade;
  const std::vector<double> along = distances_along(path);
  std::vector<double> negated = ground;
  for (double& height : negated) height = -height;
  const std::vector<double> all_fill = envelope(std::move(ground), along, grade);
  const std::vector<double> all_cut = envelope(negated, along, grade);
  least = envelope(least, along, grade);

  // Every bound here keeps to the grade, so their means, maxima and minima do too.
  std::vector<glm::dvec3> points;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const double from_first = grade * along[i];
    const double from_last = grade * (along.back() - along[i]);
    const double balanced = std::max((all_fill[i] - all_cut[i]) / 2, least[i]);
    const double height = std::min({std::max({balanced, first - from_first, last - from_last}),
                                    first + from_first, last + from_last});
    points.push_back(at_height(path[i], height));
  }
  return points;
}

Stretch with_curved_bridges(const Path& path, double first, double last, const RouteMap& map,
                            const DrainedTerrain& terrain) {
  constexpr double least_freeboard = 0.5;  // metres above still water
  const std::vector<double> rivers = rivers_along(path, map, terrain);
  std::vector<double> ground;
  std::vector<double> least;
  for (std::size_t i = 0; i < path.size(); ++i) {
    ground.push_back(bilinear(map.height, map.lattice.cell_of(path[i])));
    least.push_back(
        std::max<double>(rivers[i] + clearance, terrain.still_water_at(path[i]) + least_freeboard));
  }
  relax(ground, profile_smoothing_passes);
  Stretch stretch{profile(path, first, last, map.max_grade, ground, least), {}};
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    if (rivers[i] == no_water) continue;
    const std::size_t begin = i;
    while (i + 1 < path.size() && rivers[i] != no_water) ++i;
    stretch.bridges.push_back(
        {{&stretch.points[begin - 1], &stretch.points[i] + 1}, rivers[begin]});
  }
  return stretch;
}

Stretch with_straight_bridges(const Path& path, const std::vector<Span>& spans, double first,
                              double last, double max_grade, const DrainedTerrain& terrain,
                              std::vector<double> ground, const CrossingRules& rules) {
  constexpr double bank_height = 0.6;  // metres of a road above the river beside it, at least
  // The ramps down to a ford use this share of the maximum grade.
  constexpr double ford_grade_share = 0.9;
  std::vector<double> least;
  for (const glm::dvec2 place : path) {
    const auto river = rules.rivers.nearest(place, 2 * rules.abutment);
    least.push_back(
        std::max(river ? river->point.y : no_water, double(terrain.still_water_at(place))) +
        bank_height);
  }
  relax(ground, profile_smoothing_passes);
  std::vector<double> dips(path.size(),
                           no_water);  // the ramps down to each ford, with heights negated
  for (const Span& span : spans) {
    for (int i = span.first; i <= span.last; ++i) {
      if (!span.ford) least[i] = std::max(least[i], span.water + rules.clearance);
      if (span.ford && i != span.first && i != span.last) dips[i] = -(least[i] = span.water);
    }
  }
  dips = envelope(dips, distances_along(path), ford_grade_share * max_grade);
  for (std::size_t i = 0; i < path.size(); ++i) ground[i] = std::min(ground[i], -dips[i]);
  Stretch stretch{profile(path, first, last, max_grade, ground, least), {}};
  for (const Span& span : spans) {
    const std::span deck(&stretch.points[span.first], &stretch.points[span.last] + 1);
    // A road that cannot come down to the water gets a bridge after all.
    const bool ford = span.ford && deck[deck.size() / 2].y < span.water + bank_height;
    for (std::size_t i = 1; i + 1 < deck.size() && !ford; ++i) {
      deck[i].y = blend(deck.front().y, deck.back().y, double(i) / double(deck.size() - 1));
    }
    stretch.bridges.push_back({{deck.begin(), deck.end()},
                               span.water,
                               0,
                               ford ? Bridge::Kind::ford : Bridge::Kind::arched});
  }
  return stretch;
}

double point_spacing(const RouteMap& map) { return map.lattice.spacing / 4; }

}  // namespace

std::vector<glm::dvec3> level_run(glm::dvec3 from, glm::dvec3 to, const RouteMap& map) {
  return at_height(respaced({on_map(from), on_map(to)}, point_spacing(map)), from.y);
}

Stretch regrade_over_rivers(const std::vector<glm::dvec3>& points, double max_grade,
                            const DrainedTerrain& terrain, const CrossingRules& rules) {
  Path path = on_map(points);
  const std::vector<Span> spans = cross_rivers(path, rules);
  std::vector<double> heights(points.size());
  std::ranges::transform(points, heights.begin(), &glm::dvec3::y);
  // A straight span can shorten the way until its ends need more than the greatest grade.
  const double needed = std::abs(heights.back() - heights.front()) / distances_along(path).back();
  Stretch stretch =
      with_straight_bridges(path, spans, heights.front(), heights.back(),
                            std::max(max_grade, needed / grade_margin), terrain, heights, rules);
  stretch.points.back() = points.back();
  return stretch;
}

std::optional<Stretch> grade_road(Path course, glm::dvec3 start, glm::dvec3 end,
                                  const RouteMap& map, const DrainedTerrain& terrain,
                                  const Field& ground, const CrossingRules* straight) {
  const double step = point_spacing(map);
  const double short_step = std::max(4.0, step / 12);  // metres: fine enough to find the rivers
  if (course.size() < 2) course.push_back(course.front());
  course.front() = on_map(start);
  course.back() = on_map(end);
  // Smoothing shortens the road and so steepens it. Smooth less until the grade fits.
  for (const int smoothing_passes : {18, 4, 0}) {
    Path path = respaced(course, step);
    relax(path, smoothing_passes);
    path = respaced(path, step);
    std::vector<Span> spans;
    if (straight != nullptr) {
      path = respaced(path, short_step);
      relax(path, int(square(step / short_step) / 4));
      spans = cross_rivers(path, *straight);
    }
    const double length = distances_along(path).back();
    if (std::abs(end.y - start.y) > grade_margin * map.max_grade * length) continue;

    if (straight == nullptr) return with_curved_bridges(path, start.y, end.y, map, terrain);
    std::vector<double> heights;
    for (const glm::dvec2 place : path) heights.push_back(ground.at(place));
    return with_straight_bridges(path, spans, start.y, end.y, map.max_grade, terrain, heights,
                                 *straight);
  }
  return std::nullopt;
}

}  // namespace comarca
