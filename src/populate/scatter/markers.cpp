#include "populate/scatter/markers.h"

namespace comarca {

bool suits_marker(const MarkerRule& rule, const SiteFilter& filter, const SiteSurvey& survey,
                  glm::dvec2 place) {
  constexpr double least_room = 2;  // metres
  const double radius = std::max(rule.pad / 2, least_room);
  return filter.coverage_at(place) > 0.5F && filter.has_distances_at(place) &&
         survey.has_room(place, Footing::land, radius) &&
         !survey.shores.any_within(place, radius) && !survey.channels.any_within(place, radius);
}

Path site_markers(const MarkerRule& rule, Seed seed, const SiteSurvey& survey, const Box& map) {
  constexpr int most_tries = 400000;
  const SiteFilter filter(rule.where, survey, seed);
  const Box inside = map.grown(-std::min({rule.pad, map.size().x / 4, map.size().y / 4}));
  const double spacing = std::max(rule.spacing, rule.pad);
  Random random(seed);
  Path places;
  for (int i = 0; i < most_tries && std::ssize(places) < rule.count; ++i) {
    const glm::dvec2 place =
        inside.low + inside.size() * glm::dvec2{random.between(0, 1), random.between(0, 1)};
    const auto is_near = [&](glm::dvec2 other) {
      return seed.period.distance(place, other) < spacing;
    };
    if (suits_marker(rule, filter, survey, place) && std::ranges::none_of(places, is_near))
      places.push_back(place);
  }
  return places;
}

Path marker_tries(const MarkerRule& rule, Hash seed, glm::dvec2 tile, const Box& area) {
  const double spacing = std::max(rule.spacing, rule.pad);
  const Lattice cells =
      lattice_around(area, std::max(std::sqrt(tile.x * tile.y / rule.count), spacing)).grown(1);
  Path places;
  for (int i = 0; i < cells.cols * cells.rows; ++i) {
    Random random(mix(seed, cells.first_col + i % cells.cols, cells.first_row + i / cells.cols));
    const glm::dvec2 jitter{random.between(0, 1), random.between(0, 1)};
    const glm::dvec2 place = cells.at_index(i) + spacing / 2 + jitter * (cells.spacing - spacing);
    if (area.owns(place)) places.push_back(place);
  }
  return places;
}

}  // namespace comarca
