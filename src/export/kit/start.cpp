#include "export/kit/start.h"
#include "water/rivers.h"

#include <algorithm>

namespace comarca {

Start find_start(const Ground& ground, const Settlement& settlement) {
  constexpr double approach = 110;  // metres before the sight
  constexpr int ground_tries = 41;  // along each side
  const Lattice& lattice = ground.lattice;
  const Box inner = lattice.box().grown(-2 * lattice.spacing);
  std::vector<glm::dvec2> sights;
  for (const Village& village : settlement.villages) sights.push_back(on_map(village.position));
  for (const Castle& castle : settlement.castles) sights.push_back(on_map(castle.position));
  const auto shown =
      std::ranges::find_if(sights, [&](glm::dvec2 place) { return inner.contains(place); });
  const glm::dvec2 sight = shown != sights.end() ? *shown : inner.centre();

  Start best{inner.centre(), {0, -1}};
  double least = std::numeric_limits<double>::max();
  const auto consider = [&](glm::dvec2 place, glm::dvec2 heading, double penalty) {
    const glm::ivec2 cell = lattice.nearest(place);
    if (!inner.contains(place)) return;
    const bool is_sound = ground.water_depth(cell.x, cell.y) <= dry_depth &&
                          glm::length(ground.gradient(cell.x, cell.y)) < 0.4F;
    const double ahead = glm::dot(heading, glm::normalize(sight - place + 0.01));
    const double cost = penalty + (is_sound ? 0 : 1e9) +
                        std::abs(glm::distance(place, sight) - approach) +
                        approach * (1 - std::abs(ahead));
    if (cost < least)
      std::tie(best, least) = std::pair(Start{place, ahead < 0 ? -heading : heading}, cost);
  };
  const auto walk = [&](const Path& path, double penalty) {
    for (int i = 0; i < std::ssize(path); ++i) consider(path[i], heading_at(path, i), penalty);
  };
  for (const Road& road : settlement.roads) walk(on_map(road.own()), 0);
  for (const Lane& lane : settlement.lanes) walk(on_map(lane.points), 300);
  const Lattice tries = lattice_over(inner, ground_tries);
  tries.for_each_in(inner, [&](int col, int row) { consider(tries.at(col, row), {0, -1}, 1e6); });
  return best;
}

}  // namespace comarca
