#include "viewer/editor/placing.h"

#include <algorithm>

#include "populate/settlement/villages/siting.h"

namespace comarca {

SitePlacement::SitePlacement(PlaceKind kind, Recipe& recipe, const Region& region)
    : count(kind == PlaceKind::castle ? recipe.castles.count : recipe.villages.count),
      placed(kind == PlaceKind::castle ? recipe.castles.placed : recipe.villages.placed),
      endless(recipe.map.endless),
      ranked(kind == PlaceKind::village && !endless) {
  if (kind == PlaceKind::castle) {
    std::tie(leeway, radius, most) =
        std::tuple(recipe.castles.leeway, recipe.castles.radius, most_castles);
    least_apart = least_placed_apart_radii * radius;
    for (const Castle& castle : region.settlement->castles)
      shown.push_back(on_map(castle.position));
  } else {
    std::tie(leeway, radius, most) = std::tuple(recipe.villages.leeway, 0, most_villages);
    least_apart = least_villages_apart;
    for (const Village& village : region.settlement->villages)
      shown.push_back(on_map(village.position));
  }
}

void SitePlacement::pin_all() {
  if (count == 0 || endless) return;
  count = 0;
  placed.assign(shown.begin(), shown.begin() + std::ptrdiff_t(std::min(shown.size(), most)));
}

bool SitePlacement::pin_near(glm::dvec2 place, double reach) {
  const auto found = std::ranges::find_if(
      shown, [&](glm::dvec2 one) { return glm::distance(one, place) <= reach; });
  if (found == shown.end()) return false;
  for (const glm::dvec2 site : std::span(ranked ? shown.begin() : found, found + 1)) {
    if (std::ranges::any_of(placed,
                            [&](glm::dvec2 one) { return glm::distance(one, site) <= leeway + 1; }))
      continue;
    placed.push_back(site);
    if (!endless) count = std::max(count - 1, 0);
  }
  return true;
}

}  // namespace comarca
