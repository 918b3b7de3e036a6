#include "terrain/sketch/river_directions.h"

namespace comarca {
namespace {

/// Splits a line into two that lead away from point `divide`, each without its first `gap` points.
std::vector<Path> parted(const Path& line, std::ptrdiff_t divide, std::ptrdiff_t gap) {
  std::vector<Path> parts;
  if (divide > gap) parts.emplace_back(line.rend() - (divide - gap + 1), line.rend());
  if (divide + gap + 1 < std::ssize(line))
    parts.emplace_back(line.begin() + divide + gap, line.end());
  return parts;
}

}  // namespace

std::vector<Path> downhill_courses(Path line, bool is_tributary, const RiverTerrain& setting) {
  constexpr double gorge_depth = 0.05;   // of the relief: a river cuts through a smaller rise
  constexpr double tidal_grade = 0.003;  // a river with less fall would be an arm of the sea
  constexpr double lake_rise = 5;        // metres
  constexpr int divide_points = 3;       // left dry either side of a divide
  const auto lake_at = [&](glm::dvec2 place, bool with_rim) {
    return double(sketched_lake_at(setting.planned, place, setting.side, with_rim));
  };
  const auto level_at = [&](glm::dvec2 place) {
    const double lake = lake_at(place, true);
    return lake > no_water ? lake : double(setting.land.at(place));
  };
  const double sea = setting.planned.sea_level;
  const double tidal = sea + tidal_grade * distances_along(line).back();
  const double first = level_at(line.front());
  const double last = level_at(line.back());
  const double least_rise = lake_at(line.back(), true) > no_water ? lake_rise
                            : first < tidal                       ? 0
                                                                  : gorge_depth * setting.relief;
  const bool climbs = last - first > least_rise && (!is_tributary || first < sea);
  if (climbs && last >= sea) std::ranges::reverse(line);

  const double source = level_at(line.front());
  const Path even = respaced(line, river_point_spacing * setting.side);
  const auto in_lake = [&](glm::dvec2 place) { return lake_at(place, false); };
  const auto lake = std::ranges::max_element(even, {}, in_lake);
  if (in_lake(*lake) > source + lake_rise) return parted(even, lake - even.begin(), 0);
  const auto summit = std::ranges::max_element(even, {}, level_at);
  if (source < tidal && level_at(line.back()) < tidal &&
      level_at(*summit) > tidal + gorge_depth * setting.relief)
    return parted(even, summit - even.begin(), divide_points);
  return {line};
}

}  // namespace comarca
