#include "populate/settlement/settlement.h"
#include "populate/settlement/castles/crags.h"

#include <fmt/format.h>

namespace comarca {
namespace {

constexpr glm::dvec2 facing_south(0, 1);

/// The seed of a castle's model: from its index in the list, or else from its position.
Hash architecture_seed(Identity identity, Hash seed, const Plateau& plateau, std::size_t index) {
  constexpr double same_site = 64;  // metres: a castle that moves a little mostly keeps its style
  if (identity == Identity::listed) return mix(mix(seed, "castle"), index);
  const glm::dvec2 site = glm::floor(on_map(plateau.position) / same_site);
  return mix(mix(seed, "castle"), std::int64_t(site.x), std::int64_t(site.y));
}

void note_unreached(Settlement& settlement) {
  for (int i = 0; i < std::ssize(settlement.castles); ++i) {
    const auto serves = [&](const Road& road) {
      return settlement.castle_at(road.from) == i || settlement.castle_at(road.to) == i;
    };
    if (std::ranges::any_of(settlement.roads, serves)) continue;
    settlement.shortfalls.push_back(
        fmt::format("No road reaches castle {} within the greatest grade.", i));
  }
}

}  // namespace

std::optional<int> Settlement::castle_at(const Place& place) const {
  const auto castle = std::ranges::find(castles, place.position, &Castle::position);
  if (place.kind != Place::Kind::castle || castle == castles.end()) return {};
  return int(castle - castles.begin());
}

float Settlement::road_paving(const Climate& climate, glm::dvec3 point) const {
  constexpr float dirt = 0.3F;
  if (road_surface != RoadSurface::climate) return float(road_surface) / 2;
  return blend(1.0F, dirt, climate.aridity_at(on_map(point), float(point.y)));
}

CastleStyle Settlement::style_of(const Castle& castle, const Climate& climate) const {
  if (castle_style != CastleStyle::climate) return castle_style;
  return climate.aridity_at(on_map(castle.position), float(castle.position.y)) > 0.5F
             ? CastleStyle::desert
             : CastleStyle::northern;
}

std::size_t memory_use(const Settlement& settlement) {
  std::size_t bytes = sizeof(settlement) + bytes_in(settlement.castles, settlement.bridges,
                                                    settlement.parcels, settlement.boundaries);
  for (const Road& road : settlement.roads) bytes += bytes_in(road.points);
  for (const Lane& lane : settlement.lanes) bytes += bytes_in(lane.points);
  for (const Village& village : settlement.villages) bytes += bytes_in(village.buildings);
  for (const Parcel& parcel : settlement.parcels) bytes += bytes_in(parcel.outline);
  for (const Boundary& boundary : settlement.boundaries) bytes += bytes_in(boundary.points);
  return bytes;
}

Settlement settle(const CastleParams& castles, const RoadParams& roads, Identity identity,
                  const Domain& domain, const DrainedTerrain& terrain, const Sampler& ground,
                  const Sites& sites, Job& job) {
  const int count = castles.count;
  Settlement settlement;
  settlement.road_width = roads.width;
  settlement.road_surface = roads.surface;
  settlement.castle_style = castles.style;
  if (count == 0 && sites.castles.empty() && sites.crossings.empty() && sites.roads.empty())
    return settlement;

  job.report("Siting castles", 0);
  RouteMap map =
      make_route_map(terrain, route_lattice(domain.owned, domain.spacing), roads.max_grade / 100);
  const auto [plateaus, refused] = site_castles(sites.castles, castles, terrain, map);
  RoadNetwork network{{}, {}, std::vector(plateaus.size(), facing_south)};
  if (roads.enabled || !sites.roads.empty())
    network = build_roads(plateaus, sites, roads, terrain, ground, std::move(map), job);
  settlement.roads = std::move(network.roads);
  settlement.bridges = std::move(network.bridges);
  for (std::size_t i = 0; i < plateaus.size(); ++i) {
    settlement.castles.push_back(
        {plateaus[i], network.gates[i], architecture_seed(identity, sites.seed, plateaus[i], i)});
    if (castles.ground == CastleGround::crag) fit_to_crag(settlement.castles.back(), terrain);
  }

  const char* edge =
      domain.owned.low == glm::dvec2(0) ? "the map's edge" : "the border of its region";
  for (const glm::dvec2 place : refused) {
    settlement.notes.push_back(
        fmt::format("The castle placed at {:.0f}, {:.0f} is too near water, another castle or {}, "
                    "and was not built.",
                    place.x, place.y, edge));
  }
  const auto sited = std::ssize(plateaus) + std::ssize(refused) - std::ssize(sites.castles);
  if (sited < count) {
    settlement.shortfalls.push_back(
        fmt::format("There is no dry, level site for {} of the {} castles.", count - sited, count));
  }
  if (roads.enabled) note_unreached(settlement);
  return settlement;
}

}  // namespace comarca
