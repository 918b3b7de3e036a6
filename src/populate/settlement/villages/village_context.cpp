#include "populate/settlement/villages/village_context.h"

#include "populate/settlement/roads/crossings.h"

namespace comarca {

ShapeIndex index_ways(const Settlement& settlement) {
  ShapeIndex ways;
  for (const Road& road : settlement.roads) ways.add_line(road.own(), settlement.road_width / 2);
  for (const Lane& lane : settlement.lanes) ways.add_line(lane.points, lane.width / 2);
  return ways;
}

VillageContext::VillageContext(const DrainedTerrain& land, const Settlement& settlement,
                               const Box& limits)
    : terrain(land),
      bounds(limits),
      rivers(index_rivers(land.rivers)),
      ways(index_ways(settlement)) {
  for (const Castle& castle : settlement.castles) {
    built.add_line(std::array{castle.position, castle.position},
                   castle_glacis_radii * castle.radius);
  }
}

glm::dvec2 VillageContext::gradient(glm::dvec2 place) const {
  constexpr double half_run = 6;  // metres
  const auto rise = [&](glm::dvec2 step) { return height(place + step) - height(place - step); };
  return glm::dvec2(rise({half_run, 0}), rise({0, half_run})) / (2 * half_run);
}

bool VillageContext::is_dry(glm::dvec2 place, double margin) const {
  constexpr double least_freeboard = 1.1;  // metres
  return bounds.contains(place) && freeboard(place) > least_freeboard &&
         !rivers.nearest(place, margin);
}

bool VillageContext::is_firm(glm::dvec2 place) const {
  constexpr float max_cover = 0.4F;  // of sand or lava, from 0 to 1
  return std::ranges::none_of(std::array{FieldId::sand, FieldId::lava}, [&](FieldId id) {
    return terrain.fields.has(id) &&
           bilinear(terrain.fields.at(id), terrain.fields.lattice.cell_of(place)) > max_cover;
  });
}

bool VillageContext::is_free(const Path& plot, double gap) const {
  constexpr double pavement = 0.7;  // metres
  constexpr double riverbank = 3;
  return built.is_clear_of(plot, gap) && ways.is_clear_of(plot, pavement) &&
         rivers.is_clear_of(plot, riverbank) && std::ranges::all_of(plot, [&](glm::dvec2 corner) {
           return is_dry(corner, 0) && is_firm(corner);
         });
}

double VillageContext::way_height(glm::dvec2 place) const {
  constexpr double easing = 22;        // metres
  constexpr double level_reach = 5.0;  // metres over which the way's own height takes over
  const auto way = ways.nearest(place, easing);
  if (!way) return height(place);
  const double eased = height(place) + (way->point.y - height(on_map(way->point))) *
                                           smoothstep(easing, 0.0, way->gap);
  return blend(eased, way->point.y, smoothstep(level_reach, 0.0, way->gap));
}

std::optional<glm::dvec2> VillageContext::shore_near(glm::dvec2 place, double reach) const {
  constexpr double ring_step = 8;  // metres
  constexpr int spokes = 24;
  constexpr double least_depth = 0.5;  // metres, for water to count as open
  constexpr double open_water =
      30;  // metres beyond the shore that must be open water, so that no creek counts
  for (int ring = 1; ring * ring_step <= reach; ++ring) {
    for (int spoke = 0; spoke < spokes; ++spoke) {
      const glm::dvec2 out = direction(double(spoke) / spokes);
      const glm::dvec2 shore = place + out * (ring * ring_step);
      const auto is_open = [&](double side) {
        return freeboard(shore + (out + perpendicular(out) * side) * open_water) < -least_depth;
      };
      if (freeboard(shore) < 0 && std::ranges::all_of(std::array{0.0, 0.6, -0.6}, is_open))
        return shore;
    }
  }
  return {};
}

void VillageContext::add(Lane lane) {
  ways.add_line(lane.points, lane.width / 2);
  lanes.push_back(std::move(lane));
}

}  // namespace comarca
