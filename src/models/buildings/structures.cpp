// Lists a settlement's structures, and builds the meshes of whole villages and of field walls.
#include <map>

#include "core/geometry/picture.h"
#include "core/pipeline/key.h"
#include "models/buildings/buildings.h"

namespace comarca {
namespace {

using Polyline3 = std::vector<glm::dvec3>;

/// The foundation that a user's model stands on.
Mesh build_plinth(glm::dvec3 origin, const Outline& outline, float depth) {
  Mesh mesh{origin, {}};
  mesh.prism(outline, -depth, 0.02F, {to_linear({146, 142, 130}), Finish::rubble});
  return mesh;
}

/// For each kind of building, whether the user has models of it.
using ReplacedKinds = std::array<bool, building_names.size()>;

Mesh build_village(const Village& village, ReplacedKinds replaced, Fineness fineness) {
  constexpr float depth = 4;  // metres
  Mesh mesh{village.position, {}};
  for (const Building& building : village.buildings) {
    Mesh part = replaced[int(building.kind)]
                    ? build_plinth({}, rectangle({0, 0}, building.half_size, {1, 0}), depth)
                    : build_building(building, village, fineness);
    part.origin = building.position;
    mesh.append(part, building.facing);
  }
  for (const Fixture& fixture : village.fixtures) {
    if (fixture.kind != Fixture::Kind::wheel || !replaced[int(Building::Kind::mill)])
      mesh.append(build_fixture(fixture, key_of(on_map(fixture.from))));
  }
  return mesh;
}

Hash key_of_village(const Village& village) {
  Hash key = key_of(village.seed, village.vernacular, village.houses, village.position);
  for (const Building& one : village.buildings)
    key = key_of(key, one.kind, one.position, one.facing, one.half_size, one.storeys, one.seed);
  for (const Fixture& one : village.fixtures) key = key_of(key, one.kind, one.from, one.to);
  return key;
}

/// The mesh of dry stone walls, which are thicker at the foot. The coarse mesh uses every third
/// point.
Mesh build_walls(const std::vector<Polyline3>& walls, Fineness fineness) {
  constexpr std::array<glm::vec2, 4> section{
      {{0.45F, -0.7F}, {0.22F, 1.05F}, {-0.22F, 1.05F}, {-0.45F, -0.7F}}};  // metres
  const Material stone{to_linear({146, 142, 130}), Finish::rubble};
  const std::size_t stride = fineness == Fineness::fine ? 1 : 3;
  Mesh mesh{walls.front().front(), {}};
  for (const Polyline3& wall : walls) {
    const Path path = on_map(wall);
    const auto corner = [&](std::size_t point, std::size_t k) {
      const float settling = 0.22F * unit(key_of(path[point]));
      return glm::vec3(wall[point] - mesh.origin) +
             at_height(glm::vec2(perpendicular(heading_at(path, int(point)))) * section[k].x,
                       section[k].y - settling);
    };
    const std::size_t last = wall.size() - 1;
    for (std::size_t from = 0; from < last; from += stride) {
      const std::size_t to = std::min(from + stride, last);
      for (std::size_t k = 1; k < section.size(); ++k)
        mesh.face({corner(from, k - 1), corner(to, k - 1), corner(to, k), corner(from, k)}, stone);
    }
    mesh.face({corner(0, 0), corner(0, 1), corner(0, 2), corner(0, 3)}, stone);
    mesh.face({corner(last, 3), corner(last, 2), corner(last, 1), corner(last, 0)}, stone);
  }
  return mesh;
}

/// The field walls within `ground`, draped over it, and grouped by the map square in which each
/// begins.
std::map<std::pair<int, int>, std::vector<Polyline3>> drape_walls(const SampledGround& ground,
                                                                  const Settlement& settlement) {
  constexpr double square_side = 512;   // metres
  constexpr double longest_step = 4.6;  // metres between points
  const Box area = ground.lattice.box();
  std::map<std::pair<int, int>, std::vector<Polyline3>> squares;
  for (const Boundary& boundary : settlement.boundaries) {
    if (boundary.fence != Fence::wall) continue;
    for (const Path& part : parts_within(boundary.points, area)) {
      Polyline3 wall{at_height(part[0], double(ground.height_at(part[0])))};
      for (std::size_t i = 1; i < part.size(); ++i) {
        const Path steps = respaced({part[i - 1], part[i]}, longest_step);
        for (const glm::dvec2 place : std::span(steps).subspan(1))
          wall.push_back(at_height(place, double(ground.height_at(place))));
      }
      squares[{floor_to_int(part[0].x / square_side), floor_to_int(part[0].y / square_side)}]
          .push_back(std::move(wall));
    }
  }
  return squares;
}

}  // namespace

std::vector<Structure> structures_on(const SampledGround& ground, const Settlement& settlement,
                                     const BuildingModels& models) {
  constexpr int plinth_sides = 16;
  constexpr float depth = 20;  // metres, for a castle on a crag
  ReplacedKinds replaced{};
  for (std::size_t kind = 0; kind < replaced.size(); ++kind)
    replaced[kind] = !named_among(models.of_kind[kind]).empty();
  const bool has_castle_models = !named_among(models.castle).empty();
  std::vector<Structure> all;
  for (const Castle& castle : settlement.castles) {
    const CastleStyle style = settlement.style_of(castle, *ground.climate);
    all.push_back({"castle", int(&castle - settlement.castles.data()), castle.position,
                   key_of(castle.position, castle.radius, castle.gate, castle.seed, castle.ward,
                          style, has_castle_models),
                   [&castle, style, has_castle_models](Fineness fineness) {
                     return has_castle_models ? build_plinth(castle.position,
                                                             circle({0, 0}, float(castle.radius),
                                                                    plinth_sides, castle.gate),
                                                             depth)
                                              : build_castle(castle, style, fineness);
                   }});
  }
  for (const Bridge& bridge : settlement.bridges) {
    all.push_back({"bridge", int(&bridge - settlement.bridges.data()), bridge.deck.front(),
                   key_of(bridge.deck, bridge.water, bridge.width, bridge.kind),
                   [&bridge](Fineness /*fineness*/) { return build_bridge(bridge); }});
  }
  for (const Village& village : settlement.villages) {
    all.push_back({"village", int(&village - settlement.villages.data()), village.position,
                   key_of(key_of_village(village), replaced),
                   [&village, replaced](Fineness fineness) {
                     return build_village(village, replaced, fineness);
                   }});
  }
  std::erase_if(all, [&](const Structure& one) {
    return !ground.lattice.box().contains(on_map(one.origin));
  });
  for (const auto& square : drape_walls(ground, settlement)) {
    all.push_back(
        {"walls", 0, square.second.front().front(), key_of(square.second),
         [walls = square.second](Fineness fineness) { return build_walls(walls, fineness); }});
  }
  return all;
}

}  // namespace comarca
