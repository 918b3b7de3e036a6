#include "world/revise/places/revise_castles.h"

#include <fmt/format.h>

#include "populate/settlement/castles/crags.h"
#include "world/revise/bounds.h"
#include "world/revise/places/buildings.h"
#include "world/revise/places/farms.h"
#include "world/revise/ways/revise_roads.h"
#include "world/revise/ways/way_repair.h"

namespace comarca {
namespace {

constexpr double skirt_radii = 2.4;  // round a castle's middle, in which it shapes the ground

FootprintShape castle_ground(const Castle& castle) {
  return {{on_map(castle.position)}, skirt_radii * castle.radius};
}

/// Takes a castle out of the settlement, and its road back to the first junction. Returns where
/// they were.
Footprint take_out_castle(RevisionTask& task, int index, WayNetwork& network) {
  std::vector<Castle>& castles = task.settlement().castles;
  const Castle castle = castles[index];
  castles.erase(castles.begin() + index);
  Footprint footprint{castle_ground(castle)};
  const Box bounds = site_bounds(task.recipe, task.revision.from.value_or(task.revision.points[0]));
  for (int way = 0, count = int(network.ways.size()); way < count; ++way) {
    const NetworkWay& road = network.ways[way];
    if (!road.is_road || road.points.empty()) continue;
    const bool begins = road.points.front() == castle.position;
    if (!begins && road.points.back() != castle.position) continue;
    auto [first, last] =
        stretch_between_junctions(network, {way, begins ? 0 : road.last()}, bounds);
    // A road that leads straight to another castle stays, and ends where the gate was.
    const bool is_shared = begins
                               ? last == road.last() && road.to == Place::Kind::castle
                               : first == 0 && road.from == Place::Kind::castle && !road.branches;
    if (is_shared) continue;
    footprint.push_back(
        {on_map(std::span(road.points).subspan(first, last + 1 - first)), road.width / 2});
    network.cut(way, first, last);
  }
  return footprint;
}

void disturb_footprint(RevisionTask& task, const Footprint& footprint) {
  constexpr double verge = 8;  // metres
  for (const FootprintShape& shape : footprint) {
    std::vector<glm::dvec3> line = at_height(shape.points, 0);
    line.push_back(line.back());
    task.disturb(line, shape.radius + verge);
  }
}

/// Builds a road from the nearest way to the castle, and turns its gate toward that. Returns the
/// road's points.
std::vector<glm::dvec3> connect_castle(RevisionTask& task, Castle& castle, const Box& bounds,
                                       WayNetwork& network) {
  const glm::dvec2 middle = on_map(castle.position);
  const double gate_reach = plateau_radii * castle.radius;
  const double spacing = std::max(2 * task.terrain().lattice.spacing, task.recipe.map.side() / 256);
  RouteMap map = make_route_map(task.terrain(), lattice_around(bounds, spacing), 0);
  level_ground({castle}, map.lattice, map.height);
  const auto cell_at = [&](glm::dvec2 place) {
    return map.height.index(map.lattice.nearest(place).x, map.lattice.nearest(place).y);
  };
  for (const Village& village : task.settlement().villages) {
    for (const Building& building : village.buildings) {
      if (bounds.contains(on_map(building.position)))
        map.passage[cell_at(on_map(building.position))] = RouteMap::blocked;
    }
  }
  Mask goals(map.lattice.cols, map.lattice.rows);
  std::map<int, WayPoint> junctions;
  for (int way = 0; way < std::ssize(network.ways); ++way) {
    for (int i = 0; i <= network.ways[way].last() && network.ways[way].paving != Paving::earth;
         ++i) {
      const glm::dvec2 place = on_map(network.at({way, i}));
      const bool is_in_castle = glm::distance(place, middle) < skirt_radii * castle.radius ||
                                castle_near(task.settlement(), place);
      if (!bounds.contains(place) || is_in_castle || map.passage[cell_at(place)] != RouteMap::open)
        continue;
      goals[cell_at(place)] = 1;
      junctions.emplace(cell_at(place), WayPoint{way, i});
    }
  }
  const ShapeIndex rivers = index_rivers(task.terrain().rivers);
  const CrossingRules rules = road_crossings(rivers);
  for (const double steeper : {1.0, 1.6, 3.0}) {
    map.max_grade = float(steeper * task.recipe.roads.max_grade / 100);
    Path course;
    const std::vector<int> route = find_route(map, {cell_at(middle)}, goals);
    for (const int cell : route) {
      if (glm::distance(map.lattice.at_index(cell), middle) > gate_reach)
        course.insert(course.begin(), map.lattice.at_index(cell));
    }
    if (course.empty()) continue;
    const WayPoint junction = junctions.at(route.back());
    const glm::dvec2 gate = glm::normalize(course.back() - middle);
    const glm::dvec3 threshold = at_height(middle + gate * gate_reach, castle.position.y);
    course.push_back(on_map(threshold));
    std::optional<Stretch> stretch = grade_road(course, network.at(junction), threshold, map,
                                                task.terrain(), task.terrain().height, &rules);
    if (!stretch) continue;
    castle.gate = gate;
    std::vector<glm::dvec3>& points = stretch->points;
    points.front() = network.at(junction);
    const std::vector<glm::dvec3> drive = level_run(threshold, castle.position, map);
    points.insert(points.end(), drive.begin() + 1, drive.end());
    points.back() = castle.position;
    const double width = task.settlement().road_width;
    for (Bridge& bridge : stretch->bridges)
      network.bridges.emplace_back(std::move(bridge)).width = width;
    network.ways.push_back({points, width, Paving::cobbles, true,
                            network.ways[junction.way].is_road, Place::Kind::edge,
                            Place::Kind::castle});
    return points;
  }
  if (!junctions.empty()) task.remark("has no road, since none can climb to it.");
  return {};
}

}  // namespace

std::optional<int> castle_near(const Settlement& settlement, glm::dvec2 place) {
  constexpr double radii = 1.3;
  const auto found = std::ranges::find_if(settlement.castles, [&](const Castle& castle) {
    return glm::distance(on_map(castle.position), place) < radii * castle.radius;
  });
  return found == settlement.castles.end() ? std::nullopt
                                           : std::optional(int(found - settlement.castles.begin()));
}

void place_castle(RevisionTask& task) {
  const Stroke& revision = task.revision;
  const glm::dvec2 wanted = revision.points[0];
  Settlement& settlement = task.settlement();
  int old = revision.from ? castle_near(settlement, *revision.from).value_or(-1) : -1;
  if (revision.from && old < 0)
    return task.remark(fmt::format("finds no castle at {:.0f}, {:.0f} to move.", revision.from->x,
                                   revision.from->y));
  if (!task.terrain().lattice.box().contains(wanted)) return task.remark("lies off the map.");

  CastleParams params = task.recipe.castles;
  params.count = 0;
  const Box bounds = site_bounds(task.recipe, wanted).clipped(task.terrain().lattice.box());
  const double spacing = task.terrain().lattice.spacing;
  const Box near =
      Box{wanted, wanted}.grown(params.leeway + 2 * params.radius + 4 * spacing).clipped(bounds);
  const Siting siting =
      site_castles({wanted}, params, task.terrain(),
                   make_route_map(task.terrain(), lattice_around(near, spacing), 1));
  if (siting.plateaus.empty())
    return task.remark("is too near water or the map's edge, and changes nothing.");
  Castle castle{
      siting.plateaus.front(),
      {0, 1},
      revision.seed != 0 ? Hash(revision.seed) : key_of(task.seed(), glm::round(wanted / 64.0))};
  castle.id = task.new_id();
  for (int i = 0; i < std::ssize(settlement.castles); ++i) {
    const Castle& other = settlement.castles[i];
    if (i == old ||
        glm::distance(other.position, castle.position) >= least_placed_apart_radii * castle.radius)
      continue;
    if (!revision.pinned || old >= 0)
      return task.remark("is too near another castle, and changes nothing.");
    old = i;
  }
  if (revision.from)
    std::tie(castle.seed, castle.id) =
        std::pair(settlement.castles[old].seed, settlement.castles[old].id);

  WayNetwork network(settlement);
  const std::vector<Joint> joints = network.joints_in(bounds);
  Footprint footprint = old >= 0 ? take_out_castle(task, old, network) : Footprint();
  const std::vector<glm::dvec3> road = task.recipe.roads.enabled
                                           ? connect_castle(task, castle, bounds, network)
                                           : std::vector<glm::dvec3>();
  if (params.ground == CastleGround::crag) fit_to_crag(castle, task.terrain());
  settlement.castles.insert(
      settlement.castles.begin() + (old >= 0 ? old : std::ssize(settlement.castles)), castle);
  footprint.push_back(castle_ground(castle));
  if (!road.empty()) footprint.push_back({on_map(road), settlement.road_width / 2});
  task.open_zone(footprint);
  task.outcome.place = {PlaceKind::castle, castle.id};
  disturb_footprint(task, footprint);
  task.new_works.add_line(std::array{castle.position, castle.position},
                          castle_glacis_radii * castle.radius);
  if (!road.empty()) task.new_works.add_line(road, settlement.road_width / 2);
  WayPlanner planner(task, network);
  lead_ways_round(castle, network, planner);
  rejoin_ways(joints, network, planner);
  network.store(settlement);
  repair_villages(task);
  repair_farmland(task);
}

void remove_castle(RevisionTask& task, int castle) {
  WayNetwork network(task.settlement());
  const Footprint footprint = take_out_castle(task, castle, network);
  network.store(task.settlement());
  task.open_zone(footprint);
  disturb_footprint(task, footprint);
}

void redraw_castles(RevisionTask& task) {
  for (Castle& castle : task.settlement().castles) {
    const glm::dvec2 middle = on_map(castle.position);
    if (task.zone().distance_at(middle) > 0 ||
        !task.zone().allows(middle, skirt_radii * castle.radius))
      continue;
    castle.seed = mix(castle.seed, task.seed());
    if (!castle.ward.empty()) fit_to_crag(castle, task.terrain());
  }
}

void resettle_castles(RevisionTask& task, WayNetwork& network) {
  constexpr double noticed_rise = 0.5;  // metres
  std::erase_if(task.settlement().castles, [&](Castle& castle) {
    const glm::dvec2 middle = on_map(castle.position);
    if (!task.zone().allows(middle, skirt_radii * castle.radius)) return false;
    double rise = task.rise_at(middle) / 3;
    bool is_flooded = task.is_flooded(middle, 0);
    for (const glm::ivec2 side : neighbours) {
      const glm::dvec2 wall = middle + glm::normalize(glm::dvec2(side)) * castle.radius;
      rise += task.rise_at(wall) * 2 / 3 / double(neighbours.size());
      is_flooded |= task.is_flooded(wall, 0) || task.moved_water.any_within(wall, 0);
    }
    if (!is_flooded && std::abs(rise) < noticed_rise) return false;
    disturb_footprint(task, {castle_ground(castle)});
    if (is_flooded) {
      task.remark(fmt::format("floods the castle at {:.0f}, {:.0f}, which is removed.", middle.x,
                              middle.y));
      return true;
    }
    const double level = castle.position.y + rise;
    for (NetworkWay& way : network.ways) {
      for (glm::dvec3& point : way.points) {
        if (glm::distance(on_map(point), middle) < plateau_radii * castle.radius + 0.01)
          point.y = level;
      }
    }
    castle.position.y = level;
    if (!castle.ward.empty()) fit_to_crag(castle, task.terrain());
    return false;
  });
}

}  // namespace comarca
