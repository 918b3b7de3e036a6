#include "populate/settlement/roads/realignment.h"

#include <algorithm>

#include "populate/settlement/roads/earthwork_routes.h"

namespace comarca {
namespace {

// Metres of cut or fill.
constexpr double tolerated_depth = 8;  // a faulty road is realigned wherever it exceeds this,
constexpr double at_grade_depth = 2;   // between points that are within this

/// The metres of cut or fill beyond which a road is faulty. The limit is higher for a route planned
/// on fine cells, whose earthworks come from steep ground rather than from missed detail.
double faulty_depth(double planned_spacing) {
  constexpr double widest_fine_cell = 64;  // metres
  return planned_spacing > widest_fine_cell ? 15 : 30;
}

double realignment_spacing(double planned_spacing) {
  constexpr double usual = 10;  // metres
  return std::clamp(usual, planned_spacing / 16, planned_spacing / 2);
}

/// Marks the cells that other ways run over, and gives those cells the ways' heights.
Mask stamp_ways(std::span<const glm::dvec3> points, RouteMap& map) {
  const Lattice& lattice = map.lattice;
  Mask ways(lattice.cols, lattice.rows);
  for (const glm::dvec3 point : points) {
    const Box near = Box{on_map(point), on_map(point)}.grown(0.75 * lattice.spacing);
    lattice.for_each_in(near, [&](int col, int row) { ways(col, row) = 1; });
    const glm::ivec2 cell = lattice.nearest(on_map(point));
    if (lattice.box().contains(on_map(point))) map.height(cell.x, cell.y) = float(point.y);
  }
  return ways;
}

/// Replaces the points from `first` to `last`, and their bridges, with `part`.
void splice(Stretch& way, int first, int last, Stretch part) {
  const std::span replaced = std::span(way.points).subspan(first, last - first);
  std::erase_if(way.bridges, [&](const Bridge& bridge) {
    return std::ranges::find(replaced, bridge.deck.front()) != replaced.end();
  });
  std::ranges::move(part.bridges, std::back_inserter(way.bridges));
  const auto gap = way.points.erase(way.points.begin() + first, way.points.begin() + last + 1);
  way.points.insert(gap, part.points.begin(), part.points.end());
}

}  // namespace

Realigner::Realigner(const DrainedTerrain& terrain, const Sampler& ground, double planned_spacing)
    : terrain_(terrain),
      sampler_(ground),
      spacing_(realignment_spacing(planned_spacing)),
      ground_({.spacing = spacing_}, ground) {}

/// The metres of cut or fill at each point.
std::vector<double> Realigner::depths_of(std::span<const glm::dvec3> points) {
  std::vector<double> depths;
  for (const glm::dvec3 point : points)
    depths.push_back(std::abs(point.y - ground_.at(on_map(point))));
  return depths;
}

/// A measure of earthworks by which a short, deep cutting is worse than a long, shallow one.
double Realigner::severity_of(std::span<const glm::dvec3> points) {
  const std::vector<double> depths = depths_of(points);
  double sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i)
    sum += square(square(depths[i])) * glm::distance(points[i - 1], points[i]);
  return sum;
}

/// The sections with deep cut or fill. Each extends at least `lead_in` metres past its deep points,
/// and ends at ground level.
std::vector<Realigner::Section> Realigner::deep_sections(const Stretch& way, double lead_in) {
  const std::vector<double> depths = depths_of(way.points);
  const std::vector<double> along = distances_along(on_map(way.points));
  std::vector<bool> can_end(depths.size());
  for (std::size_t i = 0; i < depths.size(); ++i) can_end[i] = depths[i] < at_grade_depth;
  for (const Bridge& bridge : way.bridges) {
    const auto first = std::ranges::find(way.points, bridge.deck.front()) - way.points.begin();
    const auto end = std::min(first + std::ssize(bridge.deck), std::ssize(can_end));
    std::fill(can_end.begin() + first, can_end.begin() + end, false);
  }
  const int last = int(depths.size()) - 1;
  std::vector<Section> sections;
  for (int deep = 0; deep <= last; ++deep) {
    if (depths[deep] <= tolerated_depth) continue;
    const auto ends_at = [&](int i) {
      return can_end[i] && std::abs(along[i] - along[deep]) >= lead_in;
    };
    const int taken = sections.empty() ? 0 : sections.back().last;
    Section section{deep, std::max(deep, taken)};
    while (section.first > taken && !ends_at(section.first)) --section.first;
    while (section.last < last && !ends_at(section.last)) ++section.last;
    if (!sections.empty() && section.first <= taken) {
      sections.back().last = section.last;
    } else {
      sections.push_back(section);
    }
  }
  return sections;
}

/// A route map of the exported ground, in which cells further than `reach` metres from the points
/// are blocked.
RouteMap Realigner::corridor_map(std::span<const glm::dvec3> points, double reach,
                                 const RealignmentRules& rules) const {
  constexpr double most_cells = 1500;  // along a side
  const Path course = on_map(points);
  const Box area = bounds_of(course).grown(reach).clipped(rules.map.lattice.box());
  const Lattice lattice =
      lattice_around(area, std::max(spacing_, std::max(area.size().x, area.size().y) / most_cells));
  RouteMap map = make_route_map(terrain_, lattice, rules.map.max_grade);
  map.height = sampler_(lattice);

  Mask in_corridor(lattice.cols, lattice.rows);
  sweep(
      at_height(respaced(course, reach / 2), 0), lattice, [&](int /*segment*/) { return reach; },
      [&](int col, int row, const Projection& /*nearest*/) { in_corridor(col, row) = 1; });
  parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
    const glm::dvec2 place = lattice.at(col, row);
    const double to_end =
        std::min(glm::distance(place, course.front()), glm::distance(place, course.back()));
    std::uint8_t& passage = map.passage(col, row);
    if (to_end < 1.5 * lattice.spacing) {
      if (passage == RouteMap::blocked) passage = RouteMap::open;
    } else if (in_corridor(col, row) == 0 || !area.contains(place) ||
               rules.obstacles.any_within(place, lattice.spacing)) {
      passage = RouteMap::blocked;
    }
  });
  return map;
}

/// Routes and grades one section again, within a corridor of `reach` metres.
std::optional<Stretch> Realigner::reroute(const Stretch& way, Section section, double reach,
                                          const RealignmentRules& rules) const {
  const auto [first, last] = section;
  const std::vector<glm::dvec3>& points = way.points;
  RouteMap map = corridor_map(std::span(points).subspan(first, last - first + 1), reach, rules);
  const Box area = map.lattice.box();
  std::vector<glm::dvec3> others(points.begin(), points.begin() + first);
  others.insert(others.end(), points.begin() + last + 1, points.end());
  for (const auto& other : rules.ways.segments_within(area.centre(), glm::length(area.size()) / 2))
    others.push_back(other.point);
  const Mask ways = stamp_ways(others, map);
  const Field ground{map.lattice, map.height};

  const Path old_course = on_map(points);
  std::vector<Waypoint> stops{{points[first], heading_at(old_course, first)}};
  for (const glm::dvec2 waypoint : rules.waypoints) {
    const auto passed = std::ranges::min_element(
        old_course, {}, [&](glm::dvec2 place) { return glm::distance(place, waypoint); });
    if (passed > old_course.begin() + first && passed < old_course.begin() + last)
      stops.push_back({at_height(*passed, double(ground.at(*passed)))});
  }
  stops.push_back({points[last], heading_at(old_course, last)});

  Path course;
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const Path leg = find_earthwork_route(map, ways, stops[i - 1], stops[i]);
    if (leg.empty()) return {};
    course.insert(course.end(), leg.begin() + (i == 1 ? 0 : 1), leg.end());
  }
  return grade_road(course, points[first], points[last], map, terrain_, ground, rules.straight);
}

void Realigner::realign(Stretch& way, const RealignmentRules& rules) {
  constexpr double least_gain = 2;  // by which a new route must divide the severity
  if (std::ranges::max(depths_of(way.points)) <= faulty_depth(rules.map.lattice.spacing)) return;
  for (const double reach_cells : {24.0, 48.0, 96.0}) {
    const double reach = reach_cells * spacing_;
    std::vector<Section> sections = deep_sections(way, reach / 2);
    std::ranges::reverse(sections);  // a splice moves only the indices after it
    for (const Section section : sections) {
      const auto old =
          std::span(way.points).subspan(section.first, section.last - section.first + 1);
      std::optional<Stretch> part = reroute(way, section, reach, rules);
      if (part && least_gain * severity_of(part->points) < severity_of(old))
        splice(way, section.first, section.last, std::move(*part));
    }
  }
}

}  // namespace comarca
