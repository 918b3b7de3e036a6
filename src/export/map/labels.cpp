#include "export/map/labels.h"

#include <algorithm>

#include "core/geometry/polygon.h"
#include "core/geometry/shape_index.h"
#include "export/lettering.h"

namespace comarca {
namespace {

constexpr Colour town_ink(40, 33, 28);
constexpr Colour castle_ink(132, 30, 30);
constexpr Colour water_ink(36, 92, 130);
constexpr double castle_symbol_radius = 14;  // points

/// Candidate positions for a label in rings around a point symbol, in the order that cartographers
/// prefer (Imhof 1975).
std::vector<Label> candidates_around(Label label, double radius, double point) {
  const glm::dvec2 middle = label.centre;
  const glm::dvec2 half(text_width(label.text, label.size) / 2, label.size / 2);
  std::vector<Label> candidates;
  // The rings' distances from the symbol, in points.
  for (const double gap : {4.0, 16.0, 32.0}) {
    for (const glm::dvec2 side :
         {glm::dvec2(1, -1), {1, 0}, {0, -1}, {-1, -1}, {1, 1}, {-1, 0}, {0, 1}, {-1, 1}}) {
      label.centre = middle + glm::normalize(side) * (radius + gap * point) + side * half;
      candidates.push_back(label);
    }
  }
  return candidates;
}

/// Candidate positions on both sides of each stretch of a river. Stretches that are straight,
/// horizontal on the map and near the river's middle come first.
std::vector<Label> candidates_along(Label label, const River& river, const Chart& chart) {
  constexpr int points_per_label = 8;
  Path course = on_map(river.points);
  for (glm::dvec2& place : course) place = chart.pixel_of(place);
  course = respaced(course, 1.2 * text_width(label.text, label.size) / points_per_label);
  std::vector<std::pair<double, Label>> candidates;
  for (std::size_t i = 0; i + points_per_label < course.size(); i += 2) {
    const std::span stretch(&course[i], points_per_label + 1);
    const glm::dvec2 chord = stretch.back() - stretch.front();
    label.along = glm::normalize(chord.x < 0 ? -chord : chord);
    const auto offset = [&](glm::dvec2 place) {
      return cross(label.along, place - stretch.front());
    };
    const auto [above, below] = std::ranges::minmax(stretch, {}, offset);
    const double off_middle = std::abs(double(i) / double(course.size()) - 0.5);
    const double cost =
        offset(below) - offset(above) + label.size * (off_middle + 0.5 * std::abs(label.along.y));
    for (const double side : {offset(above) - 0.8 * label.size, offset(below) + 0.8 * label.size}) {
      label.centre = stretch.front() + chord / 2.0 + perpendicular(label.along) * side;
      candidates.emplace_back(cost, label);
    }
  }
  std::ranges::stable_sort(candidates, {}, &std::pair<double, Label>::first);
  std::vector<Label> labels;
  labels.reserve(candidates.size());
  for (const auto& candidate : candidates) labels.push_back(candidate.second);
  return labels;
}

/// Candidate labels for a place, best first; empty if the place is not to be labelled.
std::vector<Label> candidates_for(const PlaceName& place, const Region& region,
                                  const Chart& chart) {
  const double point = chart.point();
  Label label{place.name, chart.pixel_of(place.at), 16 * point, water_ink, true, {1, 0}, place};
  if (place.kind == PlaceKind::river)
    return candidates_along(label, region.terrain->rivers[place.index], chart);
  if (!chart.area.contains(place.at)) return {};
  if (place.kind == PlaceKind::lake) {
    const double radius =
        std::sqrt(region.terrain->lakes[place.index].area) / 2 * chart.pixels_per_metre();
    if (radius < 3 * point) return {};  // the lake is too small to see
    std::vector<Label> candidates = candidates_around(label, radius, point);
    if (3 * radius > text_width(label.text, label.size))
      candidates.insert(candidates.begin(), label);
    return candidates;
  }
  label.italic = false;
  if (place.kind >= PlaceKind::cave) {
    label.colour = place.kind == PlaceKind::marker ? marker_ink : rock_ink;
    return candidates_around(label, marker_symbol_radius * point, point);
  }
  if (place.kind == PlaceKind::castle) {
    label.colour = castle_ink;
    return candidates_around(label, castle_symbol_radius * point, point);
  }
  const Village& village = region.settlement->villages[place.index];
  label.colour = town_ink;
  // Text sizes in points, for a farm, a town and a village.
  label.size = point * (village.form == Village::Form::farm ? 14 : village.is_town() ? 27 : 20);
  return candidates_around(label, symbol_radius(village, chart), point);
}

}  // namespace

Path Label::outline() const {
  return oriented_box(centre, {text_width(text, size) / 2, 0.55 * size}, along);
}

double symbol_radius(const Village& village, const Chart& chart) {
  const double spread = std::sqrt(village.houses);
  // The larger of the houses' extent, from metres, and the dot's radius, from points.
  return std::max((12 + 8 * spread) * chart.pixels_per_metre(), (2 + 0.4 * spread) * chart.point());
}

void place_labels(const Region& region, const Path& panel, Chart& chart) {
  std::vector<Path> taken{panel};
  const auto reserve = [&](glm::dvec3 position, double radius) {
    taken.push_back(
        oriented_box(chart.pixel_of(on_map(position)), glm::dvec2(0.7 * radius), {1, 0}));
  };
  for (const Village& village : region.settlement->villages)
    reserve(village.position, symbol_radius(village, chart));
  for (const Castle& castle : region.settlement->castles)
    reserve(castle.position, castle_symbol_radius * chart.point());
  for (const Marker& marker : region.markers)
    reserve(at_height(marker.place, 0.0), marker_symbol_radius * chart.point());
  ShapeIndex detail;
  for (const MapLayer& marks : chart.marks) {
    if (marks.name != "roads" && marks.name != "lanes" && marks.name != "buildings") continue;
    for (const Path& path : marks.paths) detail.add_line(at_height(path, 0), marks.width / 2);
  }
  const Box inside = Box{glm::dvec2(0), chart.size}.grown(-6 * chart.point());
  for (const PlaceName& place : name_places(region).places) {
    // Prefer the candidates that hide no road or house.
    std::vector<Label> candidates = candidates_for(place, region, chart);
    std::stable_partition(candidates.begin(), candidates.end(), [&](const Label& label) {
      return detail.is_clear_of(label.outline(), chart.point());
    });
    for (const Label& label : candidates) {
      const Path outline = label.outline();
      const auto is_inside = [&](glm::dvec2 corner) { return inside.contains(corner); };
      const auto is_clear = [&](const Path& other) {
        return are_apart(outline, other, 2 * chart.point());
      };
      if (!std::ranges::all_of(outline, is_inside) || !std::ranges::all_of(taken, is_clear))
        continue;
      taken.push_back(outline);
      chart.labels.push_back(label);
      break;
    }
  }
}

}  // namespace comarca
