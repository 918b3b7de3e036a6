#include "water/sketched_rivers.h"

#include <queue>

#include "land/valleys.h"
#include "noise/noise.h"

namespace comarca {
namespace {

// In map widths.
constexpr double point_spacing = 1.0 / 256;
constexpr double search_spacing = 1.0 / 64;
constexpr double search_reach = 1.25;

constexpr double joining_distance = 60;  // metres: a river that ends this near another joins it

class RiverPlanner {
 public:
  explicit RiverPlanner(const RiverPlanning& planning)
      : task_(planning),
        side_(planning.sketch.side),
        sea_(planning.water.sea_height(planning.relief)) {
    planned_.unit_width = task_.water.river_width;
    planned_.sea_level = sea_;
    std::ranges::copy_if(task_.sketch.areas, std::back_inserter(planned_.areas),
                         [](const auto& area) { return area && area->kind != StrokeKind::sea; });
  }

  Waterways plan() && {
    std::vector<Stroke> waiting;
    std::ranges::copy_if(task_.sketch.strokes, std::back_inserter(waiting),
                         [](const Stroke& one) { return one.kind == StrokeKind::river; });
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
    auto lowest_first = planned_.areas;
    std::ranges::stable_sort(lowest_first, {}, [](const auto& area) { return area->level; });
    for (const auto& area : lowest_first) {
      if (!is_drained(*area)) add_river({area->middle}, River::Role::outlet);
    }
    return std::move(planned_);
  }

 private:
  /// How near its edge water stands at an area's level.
  float level_reach(const Area& area) const {
    return area.kind == StrokeKind::lake ? float((lake_rim + 2 * point_spacing) * side_) : 0;
  }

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

  /// The level of the sketched lake at a place, or `no_water`.
  float lake_at(glm::dvec2 place, bool with_rim) const {
    float level = no_water;
    for (const auto& area : planned_.areas) {
      if (area->kind == StrokeKind::lake &&
          area->distance_at(place) < (with_rim ? level_reach(*area) : 0))
        level = area->level;
    }
    return level;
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

  /// The cheapest way from `start` to water that is no higher than `level`, or to the map's edge.
  Path way_out(glm::dvec2 start, float level, const Field& land,
               const std::vector<River>& rivers) const {
    constexpr float climb_cost = 60;  // for each relief above `level`
    constexpr float height_cost = 8;
    constexpr float area_cost = 30;
    const Lattice& lattice = land.lattice;
    const Grid<Bank> banks = nearest_banks(rivers, lattice, 0.7 * lattice.spacing);
    const auto place_of = [&](int cell) {
      return lattice.at(cell % lattice.cols, cell / lattice.cols);
    };
    const glm::ivec2 first = lattice.nearest(start);
    Grid<int> from(lattice.cols, lattice.rows, -1);
    using Entry = std::tuple<float, int, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
    frontier.emplace(0, from.index(first.x, first.y), from.index(first.x, first.y));
    while (true) {
      const auto [cost, cell, previous] = frontier.top();
      frontier.pop();
      if (from[cell] >= 0) continue;
      from[cell] = previous;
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
      const auto spoils = [&](const Stroke& stroke) {
        return stroke.width > 0 &&
               stroke.nearest(place).distance < stroke.width / 4 + river_gap * side_;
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
                   std::ranges::any_of(task_.sketch.strokes, spoils) || banks[cell].surface > level
               ? area_cost
               : 0);
      for (const glm::ivec2 side : neighbours) {
        frontier.emplace(cost + rate * glm::length(glm::vec2(side)),
                         from.index(at.x + side.x, at.y + side.y), cell);
      }
    }
  }

  /// The drawn line with the bends of a river, which keep within a stone's throw of it.
  River wandering(const Path& line) const {
    constexpr double sway = 38;          // metres
    constexpr double sway_length = 420;  // metres
    constexpr double widest_swing = 24;
    constexpr double headwaters = 0.25;  // map widths of stream above the source
    Path path = respaced(line, point_spacing * side_);
    relax(path, 4);
    const std::vector<double> along = distances_along(path);
    const Hash seed = task_.sketch.seed;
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
    meander(river, 6 * point_spacing * side_, rules, [&](int /*point*/, glm::dvec2 swing) {
      return widest_swing / (widest_swing + glm::length(swing));
    });
    return river;
  }

  /// Gives the river a surface under the land, which falls all the way, is level through lakes and
  /// is nowhere steep for long.
  void lay_profile(River& river, const Field& land, double mouth) const {
    constexpr double incision = 0.25;  // of the land's height above the mouth
    constexpr double least_grade = 0.003;
    constexpr double steepest = 0.14;
    constexpr double outflow_grade = 0.07;
    constexpr double plain_banks = 2.5;  // metres
    const std::vector<double> along = distances_along(on_map(river.points));
    std::vector<double> surface;
    std::vector<float> lakes;
    std::vector<bool> levelled;
    for (const glm::dvec3 point : river.points) {
      lakes.push_back(lake_at(on_map(point), true));
      auto level = blend<double>(land.at(on_map(point)), std::max(mouth, 0.0), incision);
      levelled.push_back(lakes.back() > no_water);
      for (const auto& area : planned_.areas) {
        if (area->distance_at(on_map(point)) >= 0) continue;
        level = area->level - plain_banks;
        levelled.back() = true;
      }
      surface.push_back(level);
    }
    const int last = int(surface.size()) - 1;
    for (int i = 0; i <= last; ++i) {
      if (i > 0)
        surface[i] = std::min(surface[i], surface[i - 1] - least_grade * (along[i] - along[i - 1]));
      if (lakes[i] > no_water) surface[i] = lakes[i];
    }
    // Below a lake or a plain it falls no faster than it must.
    for (int i = 1, held = -1; i <= last; ++i) {
      if (levelled[i]) held = i;
      if (held < 0 || held == i) continue;
      const double needed = (surface[held] - surface[last]) / (along[last] - along[held]);
      surface[i] = std::max(surface[i], surface[held] - std::max(outflow_grade, 1.3 * needed) *
                                                            (along[i] - along[held]));
    }
    relax(surface, 12);
    if (mouth > no_water) surface[last] = mouth;
    for (int i = last; i >= 0; --i) {
      if (i < last)
        surface[i] = std::clamp(surface[i], surface[i + 1],
                                surface[i + 1] + steepest * (along[i + 1] - along[i]));
      if (lakes[i] > no_water) surface[i] = lakes[i] - 0.3;
      surface[i] = std::max<double>(surface[i], std::max(sea_, 0.0F));
    }
    for (int i = 0; i <= last; ++i)
      river.points[i].y = std::min(surface[i], i > 0 ? river.points[i - 1].y : surface[0]);
  }

  void add_river(Path line, River::Role role) {
    for (glm::dvec2& point : line) point = glm::clamp(point, task_.limits.low, task_.limits.high);
    const Box box = bounds_of(line).grown(search_reach * side_).clipped(task_.limits);
    const Lattice lattice = lattice_around(box, search_spacing * side_);
    const Field land{lattice, task_.base.sample(lattice)};
    std::vector<River> others = task_.trunks(box);
    others.insert(others.end(), planned_.rivers.begin(), planned_.rivers.end());

    const bool drawn = role == River::Role::drawn;
    // A river cannot rise in the sea, so such a line was drawn from its mouth.
    if (land.at(line.front()) < sea_ && land.at(line.back()) >= sea_) std::ranges::reverse(line);
    const glm::dvec2 end = line.back();
    const bool arrives =
        drawn && (lake_at(end, true) > no_water || river_at(others, end, joining_distance));
    if (!arrives) {
      float level = land.at(end);
      for (const glm::dvec2 point : line) level = std::min(level, land.at(point));
      const Path rest = way_out(end, level, land, others);
      line.insert(line.end(), rest.begin() + 1, rest.end());
    }
    const std::optional<glm::dvec3> junction =
        river_at(others, line.back(), std::max(joining_distance, 1.5 * lattice.spacing));
    if (junction) line.push_back(on_map(*junction));
    if (distances_along(line).back() < 2 * point_spacing * side_) return;

    River river = wandering(line);
    river.role = role;
    const float lake = lake_at(line.back(), true);
    lay_profile(
        river, land,
        junction ? junction->y : std::max(lake, land.at(line.back()) < sea_ ? sea_ : no_water));
    if (!drawn) drop_head(river);
    if (river.points.size() > 1) planned_.rivers.push_back(std::move(river));
  }

  /// An outlet begins at the edge of its plain or lake.
  void drop_head(River& river) const {
    const auto is_outside = [&](glm::dvec3 point) {
      return std::ranges::all_of(planned_.areas, [&](const auto& area) {
        return area->distance_at(on_map(point)) > -2 * point_spacing * side_;
      });
    };
    const auto head = std::ranges::find_if(river.points, is_outside) - river.points.begin();
    river.points.erase(river.points.begin(), river.points.begin() + head);
    river.widths.erase(river.widths.begin(), river.widths.begin() + head);
  }

  const RiverPlanning& task_;
  double side_;
  float sea_;
  Waterways planned_;
};

}  // namespace

Waterways plan_sketched_water(const RiverPlanning& planning) {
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
  Grid<float> depths = valley_depths(near, coarse, base.sample(coarse), river_gap * side);
  if (const auto& trunks = waterways.valley_depth) {
    // The trunks' broad valleys spare the land round plains and lakes, which would stand on mounds.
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
