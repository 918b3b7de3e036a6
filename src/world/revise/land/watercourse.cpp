#include "world/revise/land/watercourse.h"

#include "core/geometry/cell_queue.h"

namespace comarca {
namespace {

constexpr float bank_height = 0.25F;  // metres from the ground down to a stream
constexpr float backwater = 0.6F;     // metres by which an outfall may be higher than its stream

void mark_river_outfalls(const std::vector<River>& rivers, const RiverFilter& ignored,
                         const Lattice& lattice, Grid<float>& levels) {
  for (const River& river : rivers) {
    if (ignored && ignored(river)) continue;
    sweep(
        river.points, lattice, [&](int /*segment*/) { return 0.75 * lattice.spacing; },
        [&](int col, int row, const Projection& to) {
          levels(col, row) = std::min(levels(col, row), float(river.points[to.segment + 1].y));
        });
  }
}

/// Water leaves a bounded map anywhere on its edge.
void mark_map_edge(const MapParams& map, const Field& height, Grid<float>& levels) {
  const Box inside = map.land_limits().grown(-height.lattice.spacing / 2);
  for (int i = 0; i < levels.size(); ++i) {
    if (!inside.contains(height.lattice.at_index(i)))
      levels[i] = std::min(levels[i], height.values[i] - bank_height);
  }
}

/// Dijkstra's search, in which each cell also has the level of the water that reaches it.
Watercourse search_downhill(const Field& height, const Grid<float>& outfalls, const Mask& allowed,
                            const WatercourseRequest& request) {
  constexpr float cut_cost = 1.2F;  // cells of length, for each metre of depth
  const Lattice& lattice = height.lattice;
  Grid<float> costs(lattice.cols, lattice.rows, no_outfall);
  Grid<float> water(lattice.cols, lattice.rows);
  Grid<int> came_from(lattice.cols, lattice.rows, -1);
  Mask settled(lattice.cols, lattice.rows);
  CellQueue frontier;
  for (const glm::dvec2 source : request.sources) {
    const int cell = costs.index(lattice.nearest(source).x, lattice.nearest(source).y);
    costs[cell] = 0;
    water[cell] = request.level;
    frontier.push(0, cell);
  }
  while (!frontier.empty()) {
    const int cell = frontier.pop();
    if (std::exchange(settled[cell], 1) != 0) continue;
    if (came_from[cell] >= 0 && outfalls[cell] <= water[came_from[cell]] + backwater) {
      const float mouth = std::min(outfalls[cell], request.level);
      Watercourse course;
      for (int at = cell; at >= 0; at = came_from[at])
        course.push_back(at_height(lattice.at_index(at),
                                   double(at == cell ? mouth : std::max(water[at], mouth))));
      std::ranges::reverse(course);
      return course;
    }
    if (allowed[cell] == 0) continue;
    for (const glm::ivec2 side : neighbours) {
      const glm::ivec2 to = costs.cell(cell) + side;
      if (!costs.contains(to.x, to.y)) continue;
      const int next = costs.index(to.x, to.y);
      const float level = std::min(water[cell], height.values[next] - bank_height);
      const float cut = height.values[next] - level;
      const float cost = costs[cell] + glm::length(glm::vec2(side)) * (1 + cut_cost * cut);
      const bool is_higher_water =
          outfalls[next] < no_outfall && outfalls[next] > water[cell] + backwater;
      if (cut > request.deepest_cut || is_higher_water || cost >= costs[next]) continue;
      std::tie(costs[next], water[next], came_from[next]) = std::tuple(cost, level, cell);
      frontier.push(cost, next);
    }
  }
  return {};
}

/// Water that the stream begins in is no outfall.
void forget_source_water(const WatercourseRequest& request, const Grid<float>& lakes,
                         Grid<float>& outfalls) {
  if (request.sources.size() == 1 || request.may_end_at_own_level) return;
  for (int i = 0; i < outfalls.size(); ++i) {
    if (lakes[i] == request.level) outfalls[i] = no_outfall;
  }
}

}  // namespace

Grid<float> outfall_levels(const LocalGround& ground, const std::vector<River>& rivers,
                           const RiverFilter& ignored) {
  Grid<float> levels(ground.lattice.cols, ground.lattice.rows, no_outfall);
  for (int i = 0; i < levels.size(); ++i) {
    if (ground.water_over(i) > no_water) levels[i] = ground.water_over(i);
  }
  mark_river_outfalls(rivers, ignored, ground.lattice, levels);
  return levels;
}

Watercourse find_watercourse(const RevisionTask& task, const LocalGround& ground,
                             const WatercourseRequest& request) {
  constexpr int rounding_passes = 10;
  const Field height{ground.lattice, ground.height};
  Grid<float> outfalls = outfall_levels(ground, task.terrain().rivers, request.ignored);
  forget_source_water(request, ground.lake, outfalls);
  mark_map_edge(task.recipe.map, height, outfalls);
  const auto farthest = float(task.zone().usable_reach() - river_influence(request.width));
  const Mask allowed =
      map_grids([&](float away, float free) { return std::uint8_t(away < farthest && free > 0); },
                task.zone().distance.values, ground.freedom);
  for (int i = 0; i < allowed.size() && request.width == 0; ++i) {
    if (allowed[i] == 0 && ground.height[i] + backwater < request.level)
      outfalls[i] = std::min(outfalls[i], ground.height[i] - bank_height);
  }
  const Watercourse steps = search_downhill(height, outfalls, allowed, request);
  Watercourse course;
  for (const glm::dvec3 point : steps) {
    if (!course.empty()) course.push_back((course.back() + point) / 2.0);
    course.push_back(point);
  }
  relax(course, rounding_passes);
  return course;
}

double reach_for_watercourse(const RevisionTask& task, const LocalGround& ground,
                             const WatercourseRequest& request) {
  constexpr double cells_searched = 100;  // beyond the zone, at twice the solver's spacing
  constexpr double detour = 1.1;          // the fine search may take a wider way
  const DrainedTerrain& terrain = task.terrain();
  const double spacing = 2 * ground.lattice.spacing;
  const Lattice lattice = lattice_around(
      ground.lattice.box().grown(cells_searched * spacing).clipped(terrain.lattice.box()), spacing);
  Field height{lattice,
               resample(terrain.height.values, terrain.height.lattice, lattice, Filter::linear)};
  Grid<float> outfalls(lattice.cols, lattice.rows, no_outfall);
  for (int i = 0; i < outfalls.size(); ++i) {
    const glm::dvec2 place = lattice.at_index(i);
    if (ground.lattice.box().contains(place)) {
      height.values[i] = ground.height_at(place);
    } else if (height.values[i] < terrain.still_water_at(place)) {
      outfalls[i] = terrain.still_water_at(place);
    } else if (request.width == 0 && height.values[i] + backwater < request.level) {
      outfalls[i] = height.values[i];
    }
  }
  mark_river_outfalls(terrain.rivers, request.ignored, lattice, outfalls);
  mark_map_edge(task.recipe.map, height, outfalls);
  const Watercourse course =
      search_downhill(height, outfalls, {lattice.cols, lattice.rows, 1}, request);
  return course.empty()
             ? 0
             : detour * task.zone().reach_for(on_map(course), river_influence(request.width));
}

void open_valley(const Watercourse& course, double width, LocalGround& ground) {
  constexpr double run_per_depth = 2.6;
  const double floor = width / 2 + ground.cell;  // metres from the middle
  const Grid<float> uncut = ground.height;
  Grid<float> cut = uncut;
  glm::dvec2 last(no_outfall);
  for (const glm::dvec3 point : course) {
    const glm::dvec2 place = on_map(point);
    const double bank = point.y + bank_height;
    const double depth = ground.height_at(place) - bank;
    const double reach = floor + 2 * ground.cell + run_per_depth * depth;
    if (depth < bank_height || glm::distance(place, last) < reach / 10) continue;
    last = place;
    ground.lattice.for_each_in(Box{place, place}.grown(reach), [&](int col, int row) {
      const double away =
          saturate((glm::distance(ground.lattice.at(col, row), place) - floor) / (reach - floor));
      const double sunk = uncut(col, row) - depth * square(1 - away) * (1 + away);
      cut(col, row) = std::min(cut(col, row), float(std::max(sunk, bank)));
    });
  }
  for (int i = 0; i < cut.size(); ++i) {
    if (cut[i] < uncut[i]) ground.set(i, cut[i]);
  }
}

}  // namespace comarca
