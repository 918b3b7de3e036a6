#include "terrain/sketch/sketched_rivers.h"

#include "core/geometry/cell_queue.h"
#include "terrain/base/valleys.h"
#include "terrain/sketch/confluences.h"
#include "terrain/sketch/river_directions.h"
#include "terrain/sketch/river_profiles.h"

namespace comarca {
namespace {

// In map widths.
constexpr double search_spacing = 1.0 / 64;
constexpr double search_reach = 1.25;

constexpr double joining_distance = 60;  // metres: a river that ends this near another joins it

/// Adds the rivers one at a time, so that each can end on those before it.
class RiverPlanner {
 public:
  explicit RiverPlanner(const SketchedWaterInputs& planning)
      : task_(planning),
        sketch_(planning.base.sketch()),
        side_(sketch_.side),
        sea_(planning.water.sea_height(planning.relief)) {
    planned_.unit_width = task_.water.river_width;
    planned_.sea_level = sea_;
    std::ranges::copy_if(sketch_.areas, std::back_inserter(planned_.areas),
                         [](const auto& area) { return area && area->kind != StrokeKind::sea; });
  }

  Waterways plan() && {
    std::vector<Stroke> waiting;
    for (std::size_t i = 0; i < sketch_.strokes.size(); ++i) {
      if (sketch_.strokes[i].kind != StrokeKind::river) continue;
      for (Path& course : courses_of(i)) waiting.push_back({StrokeKind::river, std::move(course)});
    }
    while (!waiting.empty()) {
      // A tributary waits for the river that it ends on.
      const auto is_main = [&](const Stroke& one) {
        return std::ranges::none_of(waiting, [&](const Stroke& other) {
          return &other != &one && other.nearest(one.points.back()).distance < joining_distance;
        });
      };
      auto next = std::ranges::find_if(waiting, is_main);
      if (next == waiting.end()) next = waiting.begin();
      add_river(next->points, River::Role::drawn);
      waiting.erase(next);
    }
    level_confluences(planned_, side_);
    auto lowest_first = planned_.areas;
    std::ranges::stable_sort(lowest_first, {}, [](const auto& area) { return area->level; });
    for (const auto& area : lowest_first) {
      if (needs_outlet(*area)) add_river({area->middle}, River::Role::outlet);
    }
    level_confluences(planned_, side_);
    return std::move(planned_);
  }

 private:
  float level_reach(const Area& area) const { return level_water_reach(area, side_); }

  float lake_at(glm::dvec2 place, bool with_rim) const {
    return sketched_lake_at(planned_, place, side_, with_rim);
  }

  Path within_limits(Path line) const {
    for (glm::dvec2& point : line) point = glm::clamp(point, task_.limits.low, task_.limits.high);
    return line;
  }

  /// The area in which to search for a line's outflow.
  Box search_box(const Path& line) const {
    return bounds_of(line).grown(search_reach * side_).clipped(task_.limits);
  }

  Field land_in(const Box& box) const {
    const Lattice lattice = lattice_around(box, search_spacing * side_);
    return {lattice, task_.base.sample(lattice)};
  }

  /// The river stroke `index` as one line or two, each from its source down.
  std::vector<Path> courses_of(std::size_t index) const {
    const Stroke& stroke = sketch_.strokes[index];
    const Path line = within_limits(stroke.points);
    const Field land = land_in(search_box(line));
    const bool is_tributary = std::ranges::any_of(sketch_.strokes, [&](const Stroke& other) {
      return &other != &stroke && other.kind == StrokeKind::river &&
             other.nearest(stroke.points.back()).distance < joining_distance &&
             stroke.nearest(other.points.back()).distance >= joining_distance;
    });
    return downhill_courses(line, is_tributary, {land, planned_, side_, task_.relief});
  }

  /// An island drains into its lake, and a lake that later strokes cover has no water.
  bool needs_outlet(const Area& area) const {
    const bool is_island = area.kind == StrokeKind::plain && area.is_steep() &&
                           std::ranges::any_of(sketch_.strokes, [&](const Stroke& lake) {
                             return lake.kind == StrokeKind::lake &&
                                    lake.nearest(area.middle).distance < 0 &&
                                    lake.heights[0] < area.level;
                           });
    const bool is_covered = area.is_steep() && area.distance_at(area.middle) > 0;
    return !is_island && !is_covered && !is_drained(area);
  }

  /// Whether a planned river already leaves the area.
  bool is_drained(const Area& area) const {
    const auto near = [&](glm::dvec3 point) {
      return area.distance_at(on_map(point)) < level_reach(area);
    };
    // A river that only passes outside a lake's rim carries none of its water.
    const auto touches = [&](glm::dvec3 point) {
      return area.distance_at(on_map(point)) < level_reach(area) / 2;
    };
    return std::ranges::any_of(planned_.rivers, [&](const River& river) {
      return std::ranges::any_of(river.points, touches) && !near(river.points.back());
    });
  }

  /// The nearest point of `rivers` within `reach`.
  static std::optional<glm::dvec3> river_at(const std::vector<River>& rivers, glm::dvec2 place,
                                            double reach) {
    std::optional<glm::dvec3> found;
    for (const River& river : rivers) {
      for (const glm::dvec3 point : river.points) {
        const double distance = glm::distance(on_map(point), place);
        if (distance < reach) std::tie(found, reach) = std::pair(point, distance);
      }
    }
    return found;
  }

  /// The least-cost path (Dijkstra) from `start` to water below `level`, or to the map's edge.
  Path find_outflow(glm::dvec2 start, float level, const Field& land,
                    const std::vector<River>& rivers) const {
    constexpr float climb_cost = 60;  // for ground a whole relief above `level`
    constexpr float height_cost = 8;  // for ground a whole relief above the floor
    constexpr float area_cost = 30;   // for crossing another stroke, or a higher river
    const Lattice& lattice = land.lattice;
    const Grid<Bank> banks = nearest_banks(rivers, lattice, 0.7 * lattice.spacing);
    const auto place_of = [&](int cell) { return lattice.at_index(cell); };
    const glm::ivec2 first = lattice.nearest(start);
    Grid<int> from(lattice.cols, lattice.rows, -1);
    Grid<float> costs(lattice.cols, lattice.rows, std::numeric_limits<float>::max());
    Grid<std::uint8_t> settled(lattice.cols, lattice.rows);
    CellQueue frontier;
    const auto reach = [&](int cell, float cost, int previous) {
      if (settled[cell] != 0 || std::pair(cost, previous) >= std::pair(costs[cell], from[cell]))
        return;
      costs[cell] = cost;
      from[cell] = previous;
      frontier.push(cost, cell);
    };
    reach(from.index(first.x, first.y), 0, from.index(first.x, first.y));
    while (true) {
      const int cell = frontier.pop();
      if (std::exchange(settled[cell], 1) != 0) continue;
      const glm::ivec2 at(cell % lattice.cols, cell / lattice.cols);
      const float water = std::max(banks[cell].surface, lake_at(place_of(cell), false));
      if (land.values[cell] < 0.8F * sea_ || (water > no_water && water < level - 1) ||
          !from.contains(at.x - 1, at.y - 1) || !from.contains(at.x + 1, at.y + 1)) {
        Path path{place_of(cell)};
        for (int step = cell; from[step] != step; step = from[step])
          path.push_back(place_of(from[step]));
        std::ranges::reverse(path);
        relax(path, 3);
        return path;
      }
      const glm::dvec2 place = place_of(cell);
      const auto cuts_stroke = [&](const Stroke& stroke) {
        return stroke.width > 0 &&
               stroke.nearest(place).distance < stroke.width / 4 + river_valley_reach * side_;
      };
      const auto crosses = [&](const auto& area) {
        return area->distance_at(place) < level_reach(*area) &&
               area->distance_at(start) > level_reach(*area);
      };
      const float ground = land.values[cell];
      const float rate =
          1 +
          (height_cost * ground + climb_cost * std::max(ground - level, 0.0F)) /
              float(task_.relief) +
          (std::ranges::any_of(planned_.areas, crosses) ||
                   std::ranges::any_of(sketch_.strokes, cuts_stroke) || banks[cell].surface > level
               ? area_cost
               : 0);
      for (const glm::ivec2 side : neighbours) {
        reach(from.index(at.x + side.x, at.y + side.y),
              costs[cell] + rate * glm::length(glm::vec2(side)), cell);
      }
    }
  }

  /// Makes a river from a drawn line, with widths and with meanders that stay close to the line.
  River meandering_river(const Path& line) const {
    constexpr double sway = 38;          // metres
    constexpr double sway_length = 420;  // metres
    constexpr double widest_swing = 24;
    constexpr double headwaters = 0.25;  // map widths of stream above the source
    Path path = respaced(line, river_point_spacing * side_);
    relax(path, 4);
    const std::vector<double> along = distances_along(path);
    const Seed seed = sketch_.seed;
    const RiverRules rules{seed, 0, task_.water.river_width, task_.water.meander, 0};
    River river;
    for (int i = 0; i < std::ssize(path); ++i) {
      const double phase = along[i] / sway_length + unit(seed);
      const double swing = sway * (0.6 * sin_turns(0.61 * phase) + 0.4 * sin_turns(phase + 0.3)) *
                           smoothstep(0.0, 4 * sway, std::min(along[i], along.back() - along[i]));
      river.points.push_back(
          at_height(path[i] + perpendicular(heading_at(path, i)) * swing * 0.7, 0.0));
      river.widths.push_back(
          river_width(square(headwaters * side_ + along[i]) / 3, rules));  // Hack's law
    }
    meander(river, 6 * river_point_spacing * side_, rules, [&](int /*point*/, glm::dvec2 swing) {
      return widest_swing / (widest_swing + glm::length(swing));
    });
    return river;
  }

  /// Extends a line to an outlet, gives it meanders and a profile, and adds it to the plan.
  void add_river(Path line, River::Role role) {
    line = within_limits(std::move(line));
    const Box box = search_box(line);
    const Field land = land_in(box);
    std::vector<River> others = task_.trunks(box);
    others.insert(others.end(), planned_.rivers.begin(), planned_.rivers.end());

    const bool drawn = role == River::Role::drawn;
    // A line that ends on a river above its own source was drawn from its mouth.
    const std::optional<glm::dvec3> met = river_at(others, line.back(), joining_distance);
    if (drawn && met && met->y > land.at(line.front())) std::ranges::reverse(line);
    const glm::dvec2 end = line.back();
    const bool arrives =
        drawn && (lake_at(end, true) > no_water || river_at(others, end, joining_distance));
    if (!arrives) {
      float level = land.at(end);
      for (const glm::dvec2 point : line) level = std::min(level, land.at(point));
      const Path rest = find_outflow(end, level, land, others);
      line.insert(line.end(), rest.begin() + 1, rest.end());
    }
    const std::optional<glm::dvec3> junction =
        river_at(others, line.back(), std::max(joining_distance, 1.5 * land.lattice.spacing));
    if (junction) line.push_back(on_map(*junction));
    if (distances_along(line).back() < 2 * river_point_spacing * side_) return;

    River river = meandering_river(line);
    river.role = role;
    const float lake = lake_at(line.back(), true);
    const float still_water = std::max(lake, land.at(line.back()) < sea_ ? sea_ : no_water);
    set_river_profile(river, junction ? junction->y : still_water,
                      {land, planned_, side_, task_.relief});
    if (!drawn) trim_source(river);
    if (river.points.size() > 1) planned_.rivers.push_back(std::move(river));
  }

  /// Trims an outlet so that it begins at the edge of its plain or lake.
  void trim_source(River& river) const {
    const auto is_outside = [&](glm::dvec3 point) {
      return std::ranges::all_of(planned_.areas, [&](const auto& area) {
        return area->distance_at(on_map(point)) > -2 * river_point_spacing * side_;
      });
    };
    const auto head = std::ranges::find_if(river.points, is_outside) - river.points.begin();
    river.points.erase(river.points.begin(), river.points.begin() + head);
    river.widths.erase(river.widths.begin(), river.widths.begin() + head);
  }

  const SketchedWaterInputs& task_;
  const Sketch& sketch_;
  double side_;
  float sea_;
  Waterways planned_;
};

}  // namespace

Waterways plan_sketched_water(const SketchedWaterInputs& planning) {
  return RiverPlanner(planning).plan();
}

Waterways with_sketched_water(Waterways waterways, const Waterways& sketched, const BaseLand& base,
                              const Domain& domain) {
  constexpr int rim_cells = 12;  // reaches past the margin of erosion's coarsest level
  const double side = domain.tile_side();
  waterways.areas = sketched.areas;
  std::vector<River> near;
  std::ranges::copy_if(sketched.rivers, std::back_inserter(near), [&](const River& river) {
    return bounds_of(on_map(river.points)).grown(side / 2).overlaps(domain.solved);
  });
  if (near.empty()) return waterways;
  const Lattice coarse = lattice_around(domain.solved, search_spacing * side).grown(rim_cells);
  Grid<float> depths = valley_depths(near, coarse, base.sample(coarse), river_valley_reach * side);
  if (const auto& trunks = waterways.valley_depth) {
    // The trunks' broad valleys fade out round plains and lakes, which would else stand on mounds.
    constexpr Range spared{0.03, 0.19};  // map widths
    parallel_cells(coarse.cols, coarse.rows, [&](int col, int row) {
      const glm::dvec2 place = coarse.at(col, row);
      double depth = trunks->at(place);
      for (const auto& area : sketched.areas)
        depth *= smoothstep(spared.low, spared.high, area->distance_at(place) / side);
      depths(col, row) = std::max(depths(col, row), float(depth));
    });
  }
  waterways.valley_depth = {coarse, std::move(depths)};
  waterways.unit_width = sketched.unit_width;
  waterways.sea_level = sketched.sea_level;
  std::ranges::move(near, std::back_inserter(waterways.rivers));
  return waterways;
}

}  // namespace comarca
