#include "world/endless/crossings.h"

#include "populate/settlement/roads/routes.h"
#include "terrain/base/valleys.h"

namespace comarca {
namespace {

/// Where a road crosses the border that runs from `corner` along `heading`: on the valley floor
/// beside the widest trunk river, which is level ground in both regions.
std::optional<glm::dvec3> crossing_on(const Waterways& trunks, const Lattice& routes,
                                      glm::dvec2 corner, glm::ivec2 heading) {
  constexpr double least_setback = 0.7;  // cells from the water to the road
  constexpr double most_setback = 1.8;
  constexpr double lake_clearance = 1.3;  // times the reach of a basin
  constexpr double freeboard = 2;  // metres of the road above the river, and of that above the sea
  const double cell = routes.spacing;
  const int cells = (heading.x != 0 ? routes.cols : routes.rows) - 1;
  const Box border{corner, corner + glm::dvec2(heading) * (cells * cell)};
  const Lattice strip = lattice_around(border, cell).grown(1);
  const Grid<Bank> banks = nearest_banks(trunks.rivers, strip, 3 * cell);
  const glm::ivec2 across(heading.y, heading.x);
  std::optional<glm::dvec3> best;
  float widest = 0;
  for (int i = cells / 8; i < cells - cells / 8; ++i) {
    const glm::ivec2 at = heading * i + 1;
    const Bank bank = banks(at.x, at.y);
    const glm::dvec2 place = strip.at(at.x, at.y);
    const float nearest = std::min({bank.distance, banks(at.x + across.x, at.y + across.y).distance,
                                    banks(at.x - across.x, at.y - across.y).distance});
    const auto floods = [&](const Basin& basin) {
      return glm::distance(basin.centre, place) < lake_clearance * basin_reach * basin.radius;
    };
    if (nearest < least_setback * cell || bank.distance > most_setback * cell ||
        bank.width <= widest || bank.surface < trunks.sea_level + freeboard ||
        std::ranges::any_of(trunks.basins, floods))
      continue;
    widest = bank.width;
    best = at_height(place, bank.surface + freeboard);
  }
  return best;
}

}  // namespace

std::vector<Crossing> border_crossings(const Waterways& trunks, const Box& core, double spacing,
                                       Period period) {
  const Lattice routes = route_lattice(core, spacing);
  std::vector<Crossing> crossings;
  const auto add = [&](glm::dvec2 corner, glm::ivec2 heading, glm::dvec2 inward) {
    if (period.any() && !period.wraps(heading.x)) return;
    if (const auto point = crossing_on(trunks, routes, corner, heading))
      crossings.push_back({*point, inward});
  };
  add(core.low, {1, 0}, {0, 1});
  add(core.low, {0, 1}, {1, 0});
  add({core.low.x, core.high.y}, {1, 0}, {0, -1});
  add({core.high.x, core.low.y}, {0, 1}, {-1, 0});
  return crossings;
}

}  // namespace comarca
