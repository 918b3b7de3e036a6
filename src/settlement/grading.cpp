#include "settlement/grading.h"

namespace comarca {
namespace {

constexpr double abutment = 4;          // metres that a bridge reaches past the water's edge
constexpr double clearance = 2.6;       // metres from a river's surface up to the deck
constexpr double earthwork_reach = 16;  // metres beyond the paving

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
      const glm::dvec2 step = on_map(river.points[i]) - from;
      const double share =
          saturate(glm::dot(place - from, step) / std::max(glm::dot(step, step), 1e-12));
      const glm::dvec2 miss = from + step * share - place;
      if (glm::dot(miss, miss) < square(river.widths[i] / 2 + abutment)) {
        surface = std::max(surface, river.points[i].y);
      }
    }
  }
  return surface;
}

std::vector<double> rivers_along(const Path& path, const RouteMap& map, const Terrain& terrain) {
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

Stretch profile(const Path& path, double first, double last, const RouteMap& map,
                const Terrain& terrain) {
  const double grade = 0.99 * map.max_grade;
  const std::vector<double> along = distances_along(path);
  const std::vector<double> rivers = rivers_along(path, map, terrain);
  std::vector<double> ground;
  std::vector<double> least;
  for (std::size_t i = 0; i < path.size(); ++i) {
    ground.push_back(bilinear(map.height, map.lattice.cell_of(path[i])));
    least.push_back(std::max<double>(rivers[i] + clearance, terrain.still_water_at(path[i]) + 0.5));
  }
  relax(ground, 16);
  std::vector<double> upside_down = ground;
  for (double& height : upside_down) height = -height;
  const std::vector<double> all_fill = envelope(ground, along, grade);
  const std::vector<double> all_cut = envelope(upside_down, along, grade);
  least = envelope(least, along, grade);

  // Every bound here keeps to the grade, so their means, maxima and minima do too.
  Stretch stretch;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const double from_first = grade * along[i];
    const double from_last = grade * (along.back() - along[i]);
    const double balanced = std::max((all_fill[i] - all_cut[i]) / 2, least[i]);
    const double height = std::min({std::max({balanced, first - from_first, last - from_last}),
                                    first + from_first, last + from_last});
    stretch.points.push_back(at_height(path[i], height));
  }
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    if (rivers[i] == no_water) continue;
    const std::size_t begin = i;
    while (i + 1 < path.size() && rivers[i] != no_water) ++i;
    stretch.bridges.push_back(
        {{&stretch.points[begin - 1], &stretch.points[i] + 1}, rivers[begin]});
  }
  return stretch;
}

std::vector<glm::dvec3> level_run(glm::dvec3 from, glm::dvec3 to, double step) {
  std::vector<glm::dvec3> points;
  for (const glm::dvec2 place : respaced({on_map(from), on_map(to)}, step)) {
    points.push_back(at_height(place, from.y));
  }
  return points;
}

}  // namespace

std::optional<Stretch> grade_road(Path course, const RoadEnd& start, const RoadEnd& end,
                                  const RouteMap& map, const Terrain& terrain) {
  const double step = map.lattice.spacing / 4;
  if (course.size() < 2) course.push_back(course.front());
  course.front() = on_map(start.point);
  course.back() = on_map(end.point);
  for (const int rounding : {18, 4, 0}) {
    Path path = respaced(course, step);
    relax(path, rounding);
    path = respaced(path, step);
    const double length = distances_along(path).back();
    if (std::abs(end.point.y - start.point.y) > 0.99 * map.max_grade * length) continue;

    Stretch stretch = profile(path, start.point.y, end.point.y, map, terrain);
    if (start.beyond) {
      const std::vector<glm::dvec3> run = level_run(*start.beyond, start.point, step);
      stretch.points.insert(stretch.points.begin(), run.begin(), run.end() - 1);
    }
    if (end.beyond) {
      const std::vector<glm::dvec3> run = level_run(end.point, *end.beyond, step);
      stretch.points.insert(stretch.points.end(), run.begin() + 1, run.end());
    }
    return stretch;
  }
  return std::nullopt;
}

Grid<glm::vec2> lay_roads(const std::vector<Road>& roads, double width, const Lattice& lattice,
                          const Grid<float>& river_depth, Grid<float>& height) {
  Grid<glm::vec2> to_road(lattice.cols, lattice.rows, no_road);
  if (roads.empty()) return to_road;

  // Between the legs of a switchback, the nearest road's height would jump. A mean that is
  // weighted steeply by nearness is smooth there, and exact on the road.
  const double bed = width / 2 + 1;
  const double reach = bed + earthwork_reach;
  Grid<glm::dvec2> weighted(lattice.cols, lattice.rows, glm::dvec2(0));  // height, weight
  for (const Road& road : roads) {
    const std::span<const glm::dvec3> points = road.own();
    sweep(
        points, lattice, [&](int /*segment*/) { return reach; },
        [&](int col, int row, const Projection& nearest) {
          const double level =
              blend(points[nearest.segment].y, points[nearest.segment + 1].y, nearest.along);
          const double weight = square(square(1 / (square(nearest.distance) + 1)));
          weighted(col, row) += glm::dvec2(level, 1) * weight;
          const glm::vec2 offset(nearest.offset);
          if (glm::dot(offset, offset) < glm::dot(to_road(col, row), to_road(col, row))) {
            to_road(col, row) = offset;
          }
        });
  }
  for (int i = 0; i < height.size(); ++i) {
    if (weighted[i].y == 0) continue;
    const double level = weighted[i].x / weighted[i].y;
    const double slope_width = std::min(3 + 1.6 * std::abs(level - height[i]), earthwork_reach);
    const double hold = smoothstep<double>(bed + slope_width, bed, glm::length(to_road[i])) *
                        smoothstep(0.0F, -1.2F, river_depth[i]);
    height[i] = float(blend<double>(height[i], level, hold));
  }
  return to_road;
}

}  // namespace comarca
