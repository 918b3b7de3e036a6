#include "world/revise/promises.h"

#include <fmt/format.h>

#include "world/revise/land/river_stretches.h"
#include "world/revise/land/shaping.h"

namespace comarca {
namespace {

constexpr double pin_rounding = 0.2;  // metres by which a recipe rounds a pinned point

/// Whether each point of `pin` is a point of `course`.
bool runs_through(const Path& course, const Path& pin) {
  return std::ranges::all_of(pin, [&](glm::dvec2 pinned) {
    return std::ranges::any_of(
        course, [&](glm::dvec2 point) { return glm::distance(point, pinned) < pin_rounding; });
  });
}

}  // namespace

bool holds_pin(RevisionTask& task) {
  const Stroke& pin = task.revision;
  const auto holds = [&](PlaceKind kind, const auto& places, auto matches) {
    const auto found = std::ranges::find_if(places, matches);
    if (found != places.end()) task.outcome.place = {kind, found->id};
    return found != places.end();
  };
  const auto stands_there = [&](const auto& site) {
    return runs_through({on_map(site.position)}, pin.points);
  };
  const auto passes = [&](const auto& course) {
    return runs_through(on_map(course.points), pin.points);
  };
  switch (pin.kind) {
    case StrokeKind::village:
      return holds(PlaceKind::village, task.settlement().villages, [&](const Village& village) {
        return stands_there(village) && (pin.houses == 0 || pin.houses == village.houses);
      });
    case StrokeKind::castle:
      return holds(PlaceKind::castle, task.settlement().castles, stands_there);
    case StrokeKind::river: return holds(PlaceKind::river, task.terrain().rivers, passes);
    case StrokeKind::road: return std::ranges::any_of(task.settlement().roads, passes);
    case StrokeKind::lake:
      return holds(PlaceKind::lake, task.terrain().lakes, [&](const Lake& lake) {
        return std::abs(task.recipe.map.floor + lake.level - pin.heights[0]) < pin_rounding &&
               runs_through(lake.outline, pin.points);
      });
    default: return false;
  }
}

void check_heights(RevisionTask& task) {
  constexpr double promised = 0.1;     // of the relief
  constexpr double most_missed = 0.1;  // of the line
  const Stroke& line = task.revision;
  if (line.kind > StrokeKind::volcano || !task.outcome.remarks.empty()) return;
  const MapParams& map = task.recipe.map;
  if (std::ranges::any_of(line.heights, [&](double height) {
        return height < map.floor || height > map.floor + map.relief;
      }))
    return task.remark("has a height outside map.floor and map.relief.");
  const Field& height = task.terrain().height;
  const bool is_valley = line.kind == StrokeKind::valley;
  const float sign = is_valley ? -1 : 1;
  const Path stations = stations_along(line, std::max(line.width / 4, height.lattice.spacing));
  int lower_already = 0;
  Path missed;
  for (const glm::dvec2 place : stations) {
    if (!task.terrain().lattice.box().contains(place)) continue;
    float found = sign * height.at(place);
    height.lattice.for_each_in(Box{place, place}.grown(line.width / 4), [&](int col, int row) {
      if (glm::distance(height.lattice.at(col, row), place) < line.width / 4)
        found = std::max(found, sign * height.values(col, row));
    });
    const float wanted = wanted_height(task, place);
    if (is_valley && height.at(place) - task.rise_at(place) < wanted) {
      ++lower_already;
    } else if (std::abs(sign * found - wanted) > promised * map.relief) {
      missed.push_back(place);
    }
  }
  if (2 * lower_already > std::ssize(stations))
    task.remark(
        "is mostly above the ground. The ground is lower already, and a valley never raises it.");
  if (double(missed.size()) <= most_missed * double(stations.size())) return;
  const glm::dvec2 place = missed[missed.size() / 2];
  // A ridge's gorge is promised.
  if (river_point_near(task.terrain().rivers, place, task.zone().reach)) {
    if (is_valley)
      task.remark(fmt::format("misses its height near {:.0f}, {:.0f}, where a river keeps its own.",
                              place.x, place.y));
    return;
  }
  task.remark_short_reach(fmt::format("misses its height near {:.0f}, {:.0f}.", place.x, place.y),
                          1.5 * line.reach);
}

void check_outline(RevisionTask& task) {
  constexpr double least_kept = 0.75;   // of its area
  constexpr float plain_tolerance = 8;  // metres
  const StrokeKind kind = task.revision.kind;
  if (kind < StrokeKind::plain || kind > StrokeKind::sea || !task.outcome.remarks.empty()) return;
  const DrainedTerrain& terrain = task.terrain();
  const Field& distance = task.zone().distance;
  int inside = 0;
  int kept = 0;
  for (int i = 0; i < distance.values.size(); ++i) {
    if (distance.values[i] >= 0) continue;
    const glm::dvec2 place = distance.lattice.at_index(i);
    const float height = terrain.height.at(place);
    ++inside;
    kept += int(kind == StrokeKind::plain
                    ? std::abs(height - wanted_height(task, place)) < plain_tolerance
                    : height < terrain.still_water_at(place));
  }
  if (kept < least_kept * inside) {
    task.remark(fmt::format(
        "fills only {}% of its outline, since a lake, river or castle there keeps its own level.",
        100 * kept / inside));
  }
}

}  // namespace comarca
