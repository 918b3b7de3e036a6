#include "world/revise/land/river_courses.h"

#include <fmt/format.h>

#include "world/revise/land/standing_water.h"

namespace comarca {
namespace {

constexpr double river_snap = 25;     // metres from a line's end to the river that it means
constexpr double water_depth = 0.25;  // metres from the ground down to a new river

/// The line as a smooth curve that meanders where the ground is level.
Path river_curve(const RevisionTask& task, const Path& line, double width,
                 const LocalGround& ground) {
  constexpr int rounding_passes = 24;
  Path course = respaced(line, ground.cell / 2);
  relax(course, rounding_passes);
  River river{at_height(course, 0), std::vector(course.size(), width)};
  const RiverRules rules{task.seed(), 0, 0,
                         task.revision.pinned ? 0 : task.recipe.water.meander / 2, 0};
  meander(river, 8 * ground.cell, rules, [&](int i, glm::dvec2 swing) {
    const double climb =
        std::abs(ground.height_at(course[i] + swing) - ground.height_at(course[i]));
    return task.zone().allows(course[i] + swing, river_influence(width))
               ? smoothstep(width + 2, 0.0, climb)
               : 0;
  });
  return on_map(river.points);
}

/// Water that begins at `source`, keeps under the ground, and is never lower than `mouth`.
Watercourse falling_along(const Path& course, double source, double mouth,
                          const LocalGround& ground) {
  Watercourse water;
  for (const glm::dvec2 place : course) {
    source = std::min(source, ground.height_at(place) - water_depth);
    water.push_back(at_height(place, std::max(source, mouth)));
  }
  return water;
}

void replace_stretch(RevisionTask& task, River& river, int first, int last, Path line,
                     const LocalGround& ground) {
  const Path old = on_map(std::span(river.points).subspan(first, last - first + 1));
  const double width = river.widths[last];
  if (const double needed = task.zone().reach_for(old, river_influence(width));
      needed > task.zone().reach) {
    return task.remark_short_reach(
        "changes nothing, since the stretch that it replaces leaves its zone.", needed);
  }
  const glm::dvec3 top = river.points[first];
  const glm::dvec3 bottom = river.points[last];
  line.front() = old.front();
  line.back() = old.back();
  Watercourse water =
      falling_along(river_curve(task, line, width, ground), top.y, bottom.y, ground);
  std::vector<double> widths;
  for (std::size_t i = 0; i < water.size(); ++i) {
    const double along = double(i) / double(water.size() - 1);
    water[i].y = std::min(water[i].y, blend(top.y, bottom.y, along));
    widths.push_back(blend(river.widths[first], width, along));
  }
  water.front() = top;
  water.back() = bottom;
  const auto splice = [&](auto& values, const auto& part) {
    values.insert(values.erase(values.begin() + first, values.begin() + last + 1), part.begin(),
                  part.end());
  };
  splice(river.points, water);
  splice(river.widths, widths);
}

/// Adds a river along a part of the line that crosses no water. It runs from its higher end.
void add_dry_part(RevisionTask& task, Path part, const Grid<float>& outfalls, double width,
                  const LocalGround& ground) {
  constexpr int fewest_points = 10;
  constexpr int spring_gap = 5;  // points between a river and a spring that runs away from it
  if (std::ssize(part) < fewest_points) return;
  const auto water_at = [&](glm::dvec2 place) { return outfalls[ground.index_at(place)]; };
  const auto level_at = [&](glm::dvec2 place) {
    return water_at(place) < no_outfall ? water_at(place) : ground.height_at(place);
  };
  if (level_at(part.front()) < level_at(part.back())) std::ranges::reverse(part);
  const bool leaves_lake = ground.water_over(ground.index_at(part.front())) > no_water;
  if (!leaves_lake && water_at(part.front()) < no_outfall)
    part.erase(part.begin(), part.begin() + spring_gap);
  const double mouth =
      water_at(part.back()) < no_outfall ? water_at(part.back()) : ground.sea_level;
  const double source = level_at(part.front());
  Watercourse water = falling_along({part.begin() + 1, part.end()}, source, mouth, ground);
  water.insert(water.begin(),
               at_height(part.front(), std::max(leaves_lake ? source : water[0].y, water[0].y)));
  add_stream(task, water, width);
  if (!leaves_lake) taper_to_spring(task.terrain().rivers.back());
}

bool ends_in_water(const RevisionTask& task, const River& river, const LocalGround& ground) {
  const glm::dvec2 mouth = on_map(river.points.back());
  return ground.water_near(mouth, 1.5 * ground.cell) > no_water ||
         river_point_near(task.terrain().rivers, mouth, 1, &river) ||
         !task.recipe.map.land_limits().grown(-ground.cell).contains(mouth);
}

/// Ends a river at the first lower river that its last stretch meets. Returns false if it meets
/// none.
bool end_at_confluence(const FreeStretch& stretch, const std::vector<River>& rivers) {
  constexpr double backwater = 1;  // metres
  River& river = stretch.river;
  for (int i = std::max(stretch.first, 2); i < stretch.last; ++i) {
    const auto other = river_point_near(rivers, on_map(river.points[i]), 1, &river);
    if (!other) continue;
    const std::vector<glm::dvec3>& points = rivers[other->river].points;
    const bool is_tributary = river_point_near({river}, on_map(points.back()), 1).has_value();
    if (is_tributary || points[other->point].y > river.points[i].y + backwater) continue;
    keep_points(river, 0, i);
    river.points.back() = at_height(on_map(points[other->point]), river.points.back().y);
    return true;
  }
  return false;
}

/// Moves the mouth onto a point of the river that it ends in.
void snap_mouth(River& river, const std::vector<River>& rivers, double cell) {
  glm::dvec3& mouth = river.points.back();
  if (const auto parent = river_point_near(rivers, on_map(mouth), cell, &river))
    mouth = at_height(on_map(rivers[parent->river].points[parent->point]), mouth.y);
}

}  // namespace

void add_stream(RevisionTask& task, const Watercourse& course, double width) {
  constexpr double drained_width = 250;  // metres of land that each metre of a stream drains
  const double unit_width = task.recipe.water.river_width;
  River river{course, {}, {}, River::Role::drawn};
  const double source_area = catchment_of(width, unit_width);
  for (const double along : distances_along(on_map(course)))
    river.widths.push_back(
        river_width(source_area + drained_width * along, {0, 0, unit_width, 0, 0}));
  river.id = key_of(task.new_id(), course.front());
  snap_mouth(river, task.terrain().rivers, task.zone().lattice().spacing);
  task.terrain().rivers.push_back(std::move(river));
}

void draw_river(RevisionTask& task, LocalGround& ground) {
  std::vector<River>& rivers = task.terrain().rivers;
  Path line = task.revision.points;
  auto from = river_point_near(rivers, line.front(), river_snap);
  auto to = river_point_near(rivers, line.back(), river_snap);
  if (from && to && from->river == to->river && from->point != to->point) {
    if (from->point > to->point) {
      std::swap(from, to);
      std::ranges::reverse(line);
    }
    task.outcome.place = {PlaceKind::river, rivers[from->river].id};
    return replace_stretch(task, rivers[from->river], from->point, to->point, line, ground);
  }
  const double width = task.recipe.water.river_width / 2;
  const Grid<float> outfalls = outfall_levels(ground, rivers, nullptr);
  const std::size_t old_rivers = rivers.size();
  for (const Path& inside :
       parts_within(river_curve(task, line, width, ground), ground.lattice.box())) {
    Path part;
    for (const glm::dvec2 place : inside) {
      if (!task.zone().allows(place, river_influence(2 * width))) continue;
      part.push_back(place);
      if (outfalls[ground.index_at(place)] < no_outfall)
        add_dry_part(task, std::exchange(part, {place}), outfalls, width, ground);
    }
    add_dry_part(task, part, outfalls, width, ground);
  }
  if (rivers.size() > old_rivers) task.outcome.place = {PlaceKind::river, rivers.back().id};
}

void shorten_buried_sources(const RevisionTask& task, const LocalGround& ground) {
  constexpr double buried_depth = 5;  // metres
  constexpr int fewest_points = 10;
  std::vector<River>& rivers = task.terrain().rivers;
  const auto is_buried = [&](glm::dvec3 point) {
    const int cell = ground.index_at(on_map(point));
    return ground.height[cell] > ground.before[cell] + buried_depth;
  };
  for (const FreeStretch& stretch : free_stretches(task)) {
    River& river = stretch.river;
    if (stretch.first > 0 || ground.water_near(on_map(river.points[0]), 2 * ground.cell) > no_water)
      continue;
    const auto has_tributary = [&](glm::dvec3 point) {
      return std::ranges::any_of(rivers, [&](const River& other) {
        return &other != &river &&
               glm::distance(on_map(other.points.back()), on_map(point)) < ground.cell;
      });
    };
    int source = 0;
    while (source + fewest_points < stretch.last && is_buried(river.points[source]) &&
           std::ranges::none_of(std::span(river.points).subspan(source, 3), has_tributary))
      ++source;
    if (source == 0) continue;
    keep_points(river, source, int(river.points.size()) - 1);
    taper_to_spring(river);
  }
}

void end_rivers_at_new_sea(const RevisionTask& task, const LocalGround& ground) {
  constexpr int shore_points = 6;  // between the sea and the source of what is left
  std::vector<River> remainders;
  std::vector<FreeStretch> stretches;
  const auto is_new_sea = [&](glm::dvec3 point) {
    const int cell = ground.index_at(on_map(point));
    return ground.height[cell] < ground.sea_level && ground.before[cell] >= ground.sea_level;
  };
  // From the mouths up, so that cutting a river leaves its other stretches as they are numbered.
  std::ranges::reverse_copy(free_stretches(task), std::back_inserter(stretches));
  for (const FreeStretch& stretch : stretches) {
    River& river = stretch.river;
    int first = -1;
    int last = -1;
    for (int i = stretch.first; i <= stretch.last; ++i) {
      if (is_new_sea(river.points[i])) std::tie(first, last) = std::pair(first < 0 ? i : first, i);
    }
    if (first < 0) continue;
    if (const int end = int(river.points.size()) - 1;
        !stretch.has_mouth() || last + 3 * shore_points < end) {
      // It begins where the land is still as high as its water.
      const auto is_sunk = [&](glm::dvec3 point) {
        return ground.height_at(on_map(point)) < point.y - 1;
      };
      int source = std::min(last + shore_points, stretch.last);
      for (int i = source; i < stretch.last; ++i)
        source = is_sunk(river.points[i]) ? i + 1 : source;
      keep_points(remainders.emplace_back(river), std::min(source, end - 1), end);
      if (source + shore_points < stretch.last) taper_to_spring(remainders.back());
    }
    keep_points(river, 0, first);
  }
  std::vector<River>& rivers = task.terrain().rivers;
  std::ranges::move(remainders, std::back_inserter(rivers));
  std::erase_if(rivers, [](const River& river) { return river.points.size() < 2; });
}

Path dry_mouths(const RevisionTask& task, const LocalGround& ground) {
  Path mouths;
  for (const FreeStretch& stretch : free_stretches(task)) {
    if (stretch.has_mouth() && !ends_in_water(task, stretch.river, ground))
      mouths.push_back(on_map(stretch.river.points.back()));
  }
  return mouths;
}

void lead_on_to_water(RevisionTask& task, const Path& excused, LocalGround& ground) {
  const std::vector<River>& rivers = task.terrain().rivers;
  for (const FreeStretch& stretch : free_stretches(task)) {
    River& river = stretch.river;
    if (!stretch.has_mouth() || ends_in_water(task, river, ground)) continue;
    const glm::dvec3 mouth = river.points.back();
    if (std::ranges::count(excused, on_map(mouth)) > 0 || end_at_confluence(stretch, rivers))
      continue;
    const WatercourseRequest request{{on_map(mouth)},
                                     float(mouth.y),
                                     no_outfall,
                                     [&](const River& other) { return &other == &river; },
                                     river.widths.back()};
    const Watercourse course = find_watercourse(task, ground, request);
    if (course.empty()) {
      task.remark_short_reach(fmt::format("has no lower water in its zone for the river at {:.0f}, "
                                          "{:.0f}, which ends in a pond.",
                                          mouth.x, mouth.z),
                              reach_for_watercourse(task, ground, request));
      dig_pond(mouth, 2 * river.widths.back(), ground);
      continue;
    }
    for (const glm::dvec3 point : std::span(course).subspan(1)) {
      river.points.push_back(at_height(on_map(point), std::min(point.y, river.points.back().y)));
      river.widths.push_back(river.widths.back());
    }
    snap_mouth(river, rivers, ground.cell);
  }
}

}  // namespace comarca
