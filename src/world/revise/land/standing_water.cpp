#include "world/revise/land/standing_water.h"

#include <fmt/format.h>

#include "terrain/base/valleys.h"
#include "terrain/erosion/slopes.h"
#include "world/revise/land/river_courses.h"

namespace comarca {
namespace {

constexpr float rim_cells = 2.5F;   // the width of a lake's rim
constexpr float dam_grade = 0.3F;   // at which the ground may fall away behind it
constexpr float rim_height = 0.8F;  // metres above the water

/// The first and last points of a stretch that lie in a lake or on its rim.
std::optional<std::pair<int, int>> points_within(const Grid<float>& edge,
                                                 const FreeStretch& stretch,
                                                 const LocalGround& ground) {
  std::optional<std::pair<int, int>> span;
  for (int i = stretch.first; i <= stretch.last; ++i) {
    const float away = edge[ground.index_at(on_map(stretch.river.points[i]))];
    if (away < rim_cells * ground.cell + stretch.river.widths[i] / 2)
      span = {span ? span->first : i, i};
  }
  return span;
}

/// The lakes at `level` within `box`.
std::vector<Lake> trace_lakes(const DrainedTerrain& terrain, const Box& box, float level) {
  constexpr double least_cells = 2;
  constexpr float dry = -0.01F;  // metres of depth
  const auto [first, end] = terrain.lattice.span_of(box.grown(2 * terrain.lattice.spacing));
  const Lattice lattice = terrain.lattice.part(first.x, first.y, end.x - first.x, end.y - first.y);
  const Grid<float> depths = map_grids(
      [&](float water, float bed) {
        return water == level ? level - bed : std::min(level - bed, dry);
      },
      terrain.lake_level.crop(first.x, first.y, lattice.cols, lattice.rows),
      terrain.height.crop(lattice));
  std::vector<Lake> lakes;
  for (Path& outline : outlines_above({lattice, depths}, 0)) {
    const double area = area_of(outline);
    if (area > least_cells * square(lattice.spacing))
      lakes.push_back({level, area, std::move(outline)});
  }
  return lakes;
}

}  // namespace

float feasible_lake_level(RevisionTask& task, const LocalGround& ground, const Grid<float>& edge,
                          float wanted) {
  constexpr double promised = 2;  // metres
  const double floor = task.recipe.map.floor;
  double level = std::max(wanted, ground.sea_level + 1);
  if (level > wanted + promised) task.remark("is not above the sea, so it lies just above it.");
  const std::vector<FreeStretch> stretches = free_stretches(task);
  for (const FreeStretch& stretch : stretches) {
    if (!points_within(edge, stretch, ground) || stretch.outflow_level() <= level) continue;
    level = stretch.outflow_level();
    if (level > wanted + promised) {
      task.remark_short_reach(
          fmt::format("cannot lie below {:.0f} m, at which its river leaves the zone.",
                      floor + level),
          reach_along(task, stretch.river, stretch.last, 1, wanted));
    }
  }
  for (const FreeStretch& stretch : stretches) {
    const auto span = points_within(edge, stretch, ground);
    if (!span || stretch.inflow_level() >= level) continue;
    level = stretch.inflow_level();
    if (level < wanted - promised) {
      task.remark_short_reach(
          fmt::format("cannot lie above {:.0f} m, at which its river enters the zone.",
                      floor + level),
          reach_along(task, stretch.river, stretch.first, -1, wanted));
    }
  }
  return float(level);
}

void clear_lakes_from(const Grid<float>& edge, float level, LocalGround& ground) {
  constexpr float same_level = 0.01F;  // metres
  for (int i = 0; i < edge.size(); ++i) {
    const bool is_claimed = edge[i] < 3 * rim_cells * ground.cell && ground.freedom[i] == 1;
    if (is_claimed && std::abs(ground.lake[i] - level) > same_level) ground.lake[i] = no_water;
  }
}

void fill_lake(const Grid<float>& edge, float level, LocalGround& ground) {
  constexpr float shore_grade = 0.06F;
  const float rim = rim_cells * ground.cell;
  for (int i = 0; i < edge.size(); ++i) {
    if (ground.lake[i] > no_water && ground.height[i] < ground.lake[i]) continue;
    const glm::ivec2 at = edge.cell(i);
    const bool is_inside = edge.contains(at.x - 2, at.y - 2) && edge.contains(at.x + 2, at.y + 2);
    if (edge[i] < 0 && is_inside && ground.freedom[i] == 1) {
      ground.lake[i] = level;
      ground.height[i] = std::min(ground.height[i], level + shore_grade * edge[i]);
      continue;
    }
    const float lowest = level + std::min(shore_grade * std::abs(edge[i]), rim_height) -
                         dam_grade * std::max(edge[i] - rim, 0.0F);
    if (ground.height[i] < lowest) ground.set(i, lowest);
  }
}

void drain_lake(RevisionTask& task, const Grid<float>& edge, float level, LocalGround& ground) {
  constexpr double spillway_grade = 0.2;  // of a river down the back of the rim
  constexpr float deepest_outlet = 14;    // metres under the ground
  bool is_drained = false;
  for (const FreeStretch& stretch : free_stretches(task)) {
    const auto span = points_within(edge, stretch, ground);
    if (!span) continue;
    std::vector<glm::dvec3>& points = stretch.river.points;
    const Path course = on_map(points);
    const std::vector<double> along = distances_along(course);
    for (int i = stretch.first; i <= stretch.last; ++i) {
      const double before = along[span->first] - along[i];
      const double after = along[i] - along[span->second];
      if (before > 0) {
        points[i].y = std::clamp<double>(points[i].y, level, level + spillway_grade * before);
      } else {
        points[i].y =
            std::clamp<double>(points[i].y, level - spillway_grade * std::max(after, 0.0), level);
      }
    }
    stretch.make_falling();
    is_drained |= span->second < stretch.last || !stretch.has_mouth();
  }
  Path shore;
  for (int i = 0; i < edge.size(); ++i) {
    is_drained |= ground.lake_before[i] == level && edge[i] < ground.cell;  // it extends that lake
    if (ground.lake[i] == level && edge[i] > -2 * ground.cell)
      shore.push_back(ground.lattice.at_index(i));
  }
  if (is_drained || shore.size() < 2) return;

  WatercourseRequest request{shore, level, deepest_outlet, nullptr,
                             task.recipe.water.river_width / 2};
  const bool has_rivers = task.recipe.water.rivers > 0;
  if (const Watercourse outlet =
          has_rivers ? find_watercourse(task, ground, request) : Watercourse();
      !outlet.empty()) {
    add_stream(task, outlet, request.width);
    return;
  }
  if (const double needed = has_rivers ? reach_for_watercourse(task, ground, request) : 0;
      needed > 0)
    task.remark_short_reach(
        "spills into a dry valley, since its zone has no lower river for an outlet to join.",
        needed);
  request.width = 0;
  open_valley(find_watercourse(task, ground, request), 0, ground);
}

void dig_pond(glm::dvec3 mouth, double radius, LocalGround& ground) {
  constexpr float bank_grade = 0.25F;
  constexpr double least_cells = 2.5;
  radius = std::max(radius, least_cells * ground.cell);
  const Grid<float> edge =
      make_grid(ground.lattice.cols, ground.lattice.rows, [&](int col, int row) {
        return float(glm::distance(ground.lattice.at(col, row), on_map(mouth)) - radius);
      });
  open_valley({mouth}, 2 * radius, ground);
  for (int i = 0; i < edge.size(); ++i) {
    if (edge[i] < 0) ground.set(i, float(mouth.y) + bank_grade * edge[i]);
  }
  fill_lake(edge, float(mouth.y), ground);
}

void silt_up_lake(const Lake& lake, LocalGround& ground) {
  constexpr float silt_height = 2;  // metres: the hollow that is left, for `fill_new_hollows`
  const Grid<float> edge = signed_distances(lake.outline, ground.lattice, 3 * ground.cell);
  for (int i = 0; i < edge.size(); ++i) {
    if (edge[i] >= 2 * ground.cell || ground.freedom[i] == 0) continue;
    if (ground.lake[i] > no_water) ground.height[i] = float(lake.level) - silt_height;
    ground.lake[i] = no_water;
  }
}

void keep_lake_rims(LocalGround& ground) {
  // The negated height of the rim, so that `limit_rise` makes it fall away from each lake.
  Grid<float> depths(ground.lattice.cols, ground.lattice.rows, -no_water);
  const auto is_old_lake = [&](int i) {
    return ground.lake_before[i] > no_water && ground.lake[i] == ground.lake_before[i];
  };
  bool has_lakes = false;
  for (int i = 0; i < depths.size(); ++i) {
    if (!is_old_lake(i)) continue;
    has_lakes = true;
    // The shallows may deepen only a little, or the shore would show the cells of the grid.
    const float depth = ground.lake[i] - ground.before[i];
    ground.height[i] = std::max(ground.height[i], ground.lake[i] - depth * (1 + depth));
    depths[i] = -ground.lake[i] - rim_height - dam_grade * rim_cells * ground.cell;
  }
  if (!has_lakes) return;
  const Grid<float> falls = limit_rise(depths, dam_grade * ground.cell);
  const Grid<float> tops = limit_rise(depths, 1e-3F);
  for (int i = 0; i < depths.size(); ++i) {
    if (ground.lake[i] > no_water) continue;
    const float top = -tops[i] - dam_grade * rim_cells * ground.cell;
    const float old = ground.lake_before[i] > no_water ? top : ground.before[i];
    const float lowest = std::min({-falls[i], top, old});
    if (ground.height[i] < lowest) ground.height[i] = lowest;
  }
}

void retrace_lakes(RevisionTask& task, const LocalGround& ground) {
  std::map<float, Box> changed;  // by level
  for (int i = 0; i < ground.lake.size(); ++i) {
    const float now = ground.height[i] < ground.lake[i] ? ground.lake[i] : no_water;
    if (now == ground.lake_before[i]) continue;
    const Box cell{ground.lattice.at_index(i), ground.lattice.at_index(i)};
    for (const float level : {now, ground.lake_before[i]}) {
      if (level == no_water) continue;
      Box& box = changed.try_emplace(level, cell).first->second;
      box = box.joined(cell);
    }
  }
  std::vector<Lake>& lakes = task.terrain().lakes;
  for (auto [level, box] : changed) {
    Hash id = key_of(task.new_id(), level);
    const auto is_replaced = [&, near = box.grown(2 * ground.cell), of = level](const Lake& lake) {
      return float(lake.level) == of && bounds_of(lake.outline).overlaps(near);
    };
    const auto position = std::ranges::find_if(lakes, is_replaced) - lakes.begin();
    for (const Lake& lake : lakes) {
      if (is_replaced(lake))
        std::tie(box, id) = std::pair(box.joined(bounds_of(lake.outline)), lake.id);
    }
    std::erase_if(lakes, is_replaced);
    std::vector<Lake> traced = trace_lakes(task.terrain(), box, level);
    for (Lake& lake : traced) lake.id = id;
    lakes.insert(lakes.begin() + position, traced.begin(), traced.end());
  }
}

}  // namespace comarca
