#include "world/revise/bounds.h"

namespace comarca {

Box site_bounds(const Recipe& recipe, glm::dvec2 place) {
  constexpr double least_radius = 1200;  // metres
  constexpr double field_reaches = 2.5;  // a town's fields lie within this many
  return Box{place, place}.grown(
      std::max({least_radius, field_reaches * recipe.fields.reach, recipe.map.side() / 4}));
}

Box revision_bounds(const Recipe& recipe, const Stroke& revision) {
  constexpr double rim_cells = 12;
  const double margin = revision.reach + rim_cells * recipe.map.solve_lattice().spacing;
  if (!is_site(revision.kind)) return bounds_of(revision.points).grown(revision.width / 2 + margin);
  const glm::dvec2 place = revision.points[0];
  return site_bounds(recipe, place)
      .joined(site_bounds(recipe, revision.from.value_or(place)))
      .grown(margin);
}

Stroke on_the_map(const Stroke& revision, Period period) {
  const glm::dvec2 middle = bounds_of(revision.points).centre();
  Stroke own = moved(revision, period.whole_periods(period.wrapped(middle) - middle));
  if (own.from) *own.from -= period.whole_periods(*own.from - own.points[0]);
  return own;
}

Box ground_read_by_revisions(const Recipe& recipe, Box area) {
  std::vector<Box> read{area};
  for (int i = recipe.revisions.size() - 1; i >= 0; --i) {
    if (recipe.revisions[i].hidden) continue;
    const Box bounds = revision_bounds(recipe, recipe.revisions[i]);
    if (std::ranges::none_of(read, [&](const Box& box) { return box.overlaps(bounds); })) continue;
    read.push_back(bounds);
    area = area.joined(bounds);
  }
  return area;
}

}  // namespace comarca
