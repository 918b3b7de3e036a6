#include "populate/settlement/villages/burial.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "populate/settlement/earthworks.h"
#include "populate/settlement/villages/village_context.h"

namespace comarca {
namespace {

// Metres of ground above a building's floor.
constexpr double buried_depth = 1.5;
constexpr double dug_out_depth = 1.2;  // the most that is left

/// Whether a road or lane near the building lies high enough for its embankment to matter.
bool is_below_a_road(const Building& building, const ShapeIndex& ways) {
  constexpr double reach = 12;  // metres from its corners
  return std::ranges::any_of(
      ways.segments_within(on_map(building.position), glm::length(building.half_size) + reach),
      [&](const ShapeIndex::Nearest& way) {
        return way.point.y > building.position.y + dug_out_depth;
      });
}

/// The greatest height of the finished ground above the floor, along the walls.
double burial_depth(const Building& building, const Settlement& settlement, const Sampler& ground) {
  Path walls;
  for_each_side(building.footprint(), [&](glm::dvec2 from, glm::dvec2 to) {
    std::ranges::copy(respaced({from, to}, 1), std::back_inserter(walls));
  });
  double depth = 0;
  for (const double spacing : {1.0, 4.0}) {  // metres: of a close view, and of a usual export
    Field finished{lattice_around(bounds_of(walls), spacing), {}};
    const Lattice& lattice = finished.lattice;
    finished.values = ground(lattice);
    shape_building_sites(settlement, {}, lattice, finished.values);
    lay_ways(settlement, lattice, {lattice.cols, lattice.rows, dry_depth}, finished.values);
    for (const glm::dvec2 place : walls)
      depth = std::max(depth, finished.at(place) - building.position.y);
  }
  return depth;
}

}  // namespace

void dig_out_buried(Settlement& settlement, const Sampler& ground,
                    const std::function<bool(const Building&)>& is_wanted) {
  constexpr double influence =
      100;  // metres: more than a building's earthworks can reach another's
  const ShapeIndex ways = index_ways(settlement);
  const auto is_buried = [&](const Building& building) {
    return is_below_a_road(building, ways) &&
           burial_depth(building, settlement, ground) > buried_depth;
  };
  std::vector<Building*> buildings;
  for (Village& village : settlement.villages) {
    for (Building& building : village.buildings) {
      if (!is_wanted || is_wanted(building)) buildings.push_back(&building);
    }
  }
  // All are tested at once. Few are dug out, and only those near them must be tested again.
  std::vector<std::uint8_t> was_buried(buildings.size());
  parallel_for(int(buildings.size()),
               [&](int i) { was_buried[i] = std::uint8_t(is_buried(*buildings[i])); });
  Path dug;
  for (std::size_t i = 0; i < buildings.size(); ++i) {
    Building& building = *buildings[i];
    const bool may_differ = std::ranges::any_of(dug, [&](glm::dvec2 place) {
      return glm::distance(place, on_map(building.position)) < influence;
    });
    if (may_differ ? !is_buried(building) : was_buried[i] == 0) continue;
    building.dug_out = true;
    dug.push_back(on_map(building.position));
    // The ground that is cut back rises with the floor, so one step may not be enough.
    for (double left = burial_depth(building, settlement, ground); left > buried_depth;
         left = burial_depth(building, settlement, ground))
      building.position.y += left - dug_out_depth;
  }
}

}  // namespace comarca
