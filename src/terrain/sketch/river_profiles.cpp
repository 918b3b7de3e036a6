#include "terrain/sketch/river_profiles.h"

#include "terrain/base/valleys.h"

namespace comarca {
namespace {

constexpr double least_river_grade = 0.003;
constexpr double plain_banks = 2.5;    // metres from a plain down to its rivers
constexpr double lake_drawdown = 0.3;  // metres from a lake's level down to its river's

/// A point of a river, with the terrain there.
struct ProfilePoint {
  double along;                     ///< metres from the source
  double land;                      ///< the height of the base land
  float lake;                       ///< the level of a lake here, rim included, or `no_water`
  bool in_lake;                     ///< within the shore
  std::optional<double> on_area{};  ///< the river's level inside a plain or a lake
};

std::vector<ProfilePoint> sample_course(const River& river, const RiverTerrain& setting) {
  const Path course = on_map(river.points);
  const std::vector<double> along = distances_along(course);
  std::vector<ProfilePoint> stations;
  for (std::size_t i = 0; i < course.size(); ++i) {
    ProfilePoint station{
        along[i], setting.land.at(course[i]),
        sketched_lake_at(setting.planned, course[i], setting.side, true),
        sketched_lake_at(setting.planned, course[i], setting.side, false) > no_water};
    for (const auto& area : setting.planned.areas) {
      if (area->distance_at(course[i]) < 0) station.on_area = area->level - plain_banks;
    }
    stations.push_back(station);
  }
  return stations;
}

/// A surface that always falls, and has cut down `incision` of the land's height above the mouth.
std::vector<double> incised_profile(std::span<const ProfilePoint> stations, double mouth,
                                    double incision) {
  std::vector<double> surface;
  for (std::size_t i = 0; i < stations.size(); ++i) {
    const ProfilePoint& here = stations[i];
    double level = here.on_area.value_or(blend(here.land, std::max(mouth, 0.0), incision));
    if (i > 0)
      level = std::min(level,
                       surface.back() - least_river_grade * (here.along - stations[i - 1].along));
    surface.push_back(here.lake > no_water ? here.lake : level);
  }
  return surface;
}

/// Makes the surface end at the mouth, never rise, and fall no faster than `steepest`.
void enforce_descent(std::vector<double>& surface, std::span<const ProfilePoint> stations,
                     double mouth, double sea_level, double steepest) {
  const int last = int(surface.size()) - 1;
  if (mouth > no_water) surface[last] = mouth;
  for (int i = last; i >= 0; --i) {
    if (i < last) {
      const double run = stations[i + 1].along - stations[i].along;
      surface[i] = std::clamp(surface[i], surface[i + 1], surface[i + 1] + steepest * run);
    }
    if (stations[i].lake > no_water) surface[i] = stations[i].lake - lake_drawdown;
    surface[i] = std::max({surface[i], sea_level, 0.0});
  }
  for (int i = 1; i <= last; ++i) surface[i] = std::min(surface[i], surface[i - 1]);
}

bool is_levelled(const ProfilePoint& station) { return station.lake > no_water || station.on_area; }

/// The profile of a river that is nowhere steep for long.
std::vector<double> graded_profile(std::span<const ProfilePoint> stations, double mouth,
                                   double sea_level) {
  constexpr double incision = 0.25;
  constexpr double outflow_grade = 0.07;
  std::vector<double> surface = incised_profile(stations, mouth, incision);
  const int last = int(surface.size()) - 1;
  // Below a lake or a plain it falls no faster than it must.
  for (int i = 1, held = -1; i <= last; ++i) {
    if (is_levelled(stations[i])) held = i;
    if (held < 0 || held == i) continue;
    const double start = stations[held].along;
    const double needed = (surface[held] - surface[last]) / (stations[last].along - start);
    surface[i] = std::max(surface[i], surface[held] - std::max(outflow_grade, 1.3 * needed) *
                                                          (stations[i].along - start));
  }
  relax(surface, 12);
  enforce_descent(surface, stations, mouth, sea_level, steepest_river_grade);
  return surface;
}

/// The profile of a mountain stream, which falls as steeply as the land does.
std::vector<double> torrent_profile(std::vector<ProfilePoint> stations, double mouth,
                                    double sea_level) {
  constexpr double incision = 0.25;
  constexpr double outflow_grade = 0.5;
  constexpr double steepest = 1;
  // It falls right to the shore of a lake, and is level only across the rim that it leaves by.
  float left = no_water;
  for (ProfilePoint& station : stations) {
    if (station.in_lake || &station == &stations.front() || &station == &stations.back())
      left = station.lake;
    if (station.lake != left) station.lake = no_water;
  }
  std::vector<double> surface = incised_profile(stations, std::max(mouth, sea_level), incision);
  double eased = no_water;
  for (std::size_t i = 1; i < surface.size(); ++i) {
    const ProfilePoint& here = stations[i];
    eased = std::min(eased - outflow_grade * (here.along - stations[i - 1].along),
                     here.land - plain_banks);
    if (is_levelled(here)) eased = surface[i];
    surface[i] = std::max(surface[i], eased);
  }
  relax(surface, 4);
  enforce_descent(surface, stations, mouth, sea_level, steepest);
  return surface;
}

/// Whether the surface stands on an embankment, or drops so far at once that its gorge would
/// breach the lake above.
bool needs_torrent(std::span<const double> surface, std::span<const ProfilePoint> stations) {
  constexpr double highest_embankment = 60;  // metres
  constexpr double highest_fall = 60;        // metres
  for (std::size_t i = 1; i < surface.size(); ++i) {
    if (surface[i - 1] - surface[i] > highest_fall ||
        (!is_levelled(stations[i]) && surface[i] > stations[i].land + highest_embankment))
      return true;
  }
  return false;
}

}  // namespace

float level_water_reach(const Area& area, double side) {
  if (area.kind != StrokeKind::lake) return 0;
  const double points = area.is_steep() ? 3 : 2;  // a torrent's gorge cuts back into the rim
  return float((lake_rim / area.steepness + points * river_point_spacing) * side);
}

float sketched_lake_at(const Waterways& planned, glm::dvec2 place, double side, bool with_rim) {
  float level = no_water;
  for (const auto& area : planned.areas) {
    if (area->kind == StrokeKind::lake &&
        area->distance_at(place) < (with_rim ? level_water_reach(*area, side) : 0))
      level = area->level;
  }
  return level;
}

void set_river_profile(River& river, double mouth, const RiverTerrain& setting) {
  const std::vector<ProfilePoint> stations = sample_course(river, setting);
  const double sea_level = setting.planned.sea_level;
  std::vector<double> surface = graded_profile(stations, mouth, sea_level);
  const bool has_steep_banks = std::ranges::any_of(setting.planned.areas, [&](const auto& area) {
    return area->is_steep() && std::ranges::any_of(river.points, [&](glm::dvec3 point) {
             return area->distance_at(on_map(point)) < 0;
           });
  });
  if (has_steep_banks || needs_torrent(surface, stations)) {
    // A river that it joins higher than the land on its way comes down to it afterwards.
    const double lowest = std::ranges::min(stations, {}, &ProfilePoint::land).land;
    if (stations.back().lake == no_water) mouth = std::min(mouth, std::max(lowest, sea_level));
    surface = torrent_profile(stations, mouth, sea_level);
  }
  for (std::size_t i = 0; i < surface.size(); ++i) river.points[i].y = surface[i];
}

}  // namespace comarca
