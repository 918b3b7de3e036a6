#include "populate/settlement/villages/siting.h"

#include <algorithm>

#include "terrain/climate/biomes.h"
#include "terrain/hydrology/drainage.h"

namespace comarca {
namespace {

// In metres.
constexpr double village_edge_margin = 130;
constexpr double village_riverside = 14;
constexpr double harbour_reach = 104;  // from its middle to the water
constexpr double highest_harbour = 11;

/// How well each cell would grow crops, from 0 to 1.
Grid<float> arable_shares(const RouteMap& map, const DrainedTerrain& terrain,
                          const Grid<float>& slope, const Climate& climate) {
  return map_grids(
      [](std::uint8_t passage, float grade, float degrees, float rain, float sand, float lava) {
        if (passage == RouteMap::blocked) return 0.0F;
        const float watered =
            blend(0.45F, 1.0F, smoothstep(0.15F, 0.4F, rain / potential_evaporation(degrees)));
        return watered * smoothstep(0.3F, 0.08F, grade) * smoothstep(-3.0F, 5.0F, degrees) *
               saturate(1 - sand - lava);
      },
      map.passage, slope, climate.temperatures(map.lattice, map.height), climate.rains(map.lattice),
      terrain.fields.sample(FieldId::sand, map.lattice),
      terrain.fields.sample(FieldId::lava, map.lattice));
}

/// What draws people to a place: a bridge, a fork in the road, or a castle above it.
float draw_of(glm::dvec2 place, const Settlement& settlement) {
  const auto near = [&](glm::dvec3 point, double from, double to) {
    return float(smoothstep(to, from, glm::distance(on_map(point), place)));
  };
  float crossing = 0;
  for (const Bridge& bridge : settlement.bridges)
    crossing = std::max(crossing, near(bridge.deck.front(), 50, 170));
  float fork = 0;
  for (const Road& road : settlement.roads) {
    if (road.shared > 0) fork = std::max(fork, near(road.own().front(), 20, 130));
  }
  float shelter = 0;
  for (const Castle& castle : settlement.castles)
    shelter = std::max(shelter, near(castle.position, 6 * castle.radius, 12 * castle.radius));
  return 0.3F * crossing + 0.4F * fork + 0.7F * shelter;
}

/// The districts that hold a road or, without roads, the one with the most good land.
std::vector<bool> reachable_components(const Grid<int>& components, const Mask& worn,
                                       const RouteMap& map, const Grid<float>& arable) {
  std::vector<bool> reachable(components.size());
  std::vector<float> land(components.size());
  bool has_roads = false;
  for (int cell = 0; cell < components.size(); ++cell) {
    land[components[cell]] += arable[cell];
    if (worn[cell] != 0 && map.passage[cell] == RouteMap::open)
      reachable[components[cell]] = has_roads = true;
  }
  if (!has_roads) reachable[std::ranges::max_element(land) - land.begin()] = true;
  return reachable;
}

}  // namespace

VillageSurvey::VillageSurvey(const Locality& locality, const Climate& climate,
                             const Settlement& settlement, const RouteMap& map, const Mask& worn)
    : locality_(locality), climate_(climate) {
  const Lattice& lattice = map.lattice;
  const auto around = [&](const Grid<float>& grid, double metres) {
    return blurred(grid, std::clamp(round_to_int(metres / lattice.spacing), 1, 48));
  };
  const auto share_of = [](const Mask& mask, int value) {
    return map_grids([=](std::uint8_t cell) { return cell == value ? 1.0F : 0.0F; }, mask);
  };
  const Grid<float> slope = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    return glm::length(gradient_at(map.height, col, row, lattice.spacing));
  });
  const Grid<float> arable = arable_shares(map, locality.terrain, slope, climate);
  const Grid<float> level = around(arable, 40);
  const Grid<float> room = around(arable, 110);
  const Grid<float> land = around(arable, 280);
  const Grid<float> fresh = around(share_of(map.passage, RouteMap::river), 90);
  const Grid<float> shore = around(share_of(map.passage, RouteMap::blocked), 60);
  const Grid<float> open_sea = around(share_of(map.passage, RouteMap::blocked), 300);
  const Grid<float> road = around(share_of(worn, 1), 50);
  command_ = {lattice, map_grids(std::minus<>(), map.height, around(map.height, 130))};
  const Grid<int> components = find_components(map);
  const std::vector<bool> reachable = reachable_components(components, worn, map, arable);

  const Path rim = oriented_box(locality.bounds.centre(), locality.bounds.size() / 2.0, {1, 0});
  const Box inner =
      locality.bounds.grown(-std::min(village_edge_margin, locality.bounds.size().x / 5));
  for (int row = 0; row < lattice.rows; row += 2) {
    for (int col = 0; col < lattice.cols; col += 2) {
      const int cell = slope.index(col, row);
      const glm::dvec2 place = lattice.at(col, row);
      if (map.passage[cell] != RouteMap::open || level[cell] < 0.3F ||
          !reachable[components[cell]] || !inner.contains(place))
        continue;
      const float water = std::min(9 * fresh[cell] + 3 * shore[cell], 1.0F);
      const float bay =
          locality.freeboard(place) < highest_harbour - 2
              ? smoothstep(0.08F, 0.2F, shore[cell]) * smoothstep(0.6F, 0.3F, open_sea[cell])
              : 0;
      const float score =
          level[cell] + 1.4F * land[cell] + 0.7F * water + std::min(3 * road[cell], 0.4F) +
          draw_of(place, settlement) -
          float(smoothstep(3 * village_edge_margin, 0.0, -signed_distance(rim, place)));
      sites_.push_back(
          {place, score, room[cell], bay, hill_at(place) * smoothstep(0.3F, 0.55F, level[cell])});
    }
  }
}

float VillageSurvey::hill_at(glm::dvec2 place) const {
  return smoothstep(4.0F, 12.0F, command_.at(place));
}

const char* VillageSurvey::obstacle_at(glm::dvec2 place, const std::vector<Village>& others) const {
  constexpr double castle_gap = 45;  // metres
  constexpr double steepest = 0.36;  // rise over run
  const auto crowds = [&](const Village& other) {
    return glm::distance(on_map(other.position), place) < least_villages_apart;
  };
  if (!locality_.bounds.contains(place)) return "outside the map, or on a region's border";
  if (!locality_.is_dry(place, village_riverside)) return "in or too near water";
  if (!locality_.is_firm(place)) return "on sand or lava";
  if (locality_.built.nearest(place, castle_gap)) return "too near a castle";
  if (glm::length(locality_.gradient(place)) > steepest) return "on too steep a slope";
  return std::ranges::any_of(others, crowds) ? "too near another village" : nullptr;
}

std::optional<glm::dvec2> VillageSurvey::best_site(int houses, double apart,
                                                   const std::vector<Village>& others) const {
  // The first harbour and the first hill town are worth a poorer site.
  const auto novelty = [&](Village::Form form) {
    return houses > 10 && !others.empty() && std::ranges::count(others, form, &Village::form) == 0
               ? 1.7F
               : 0.2F;
  };
  const float harbour = novelty(Village::Form::harbour);
  const float hill = novelty(Village::Form::hill);
  const float size = std::min(float(houses) / 50, 2.0F);
  std::optional<glm::dvec2> best;
  float best_score = -1e9F;
  for (const Site& site : sites_) {
    float score =
        site.score + size * site.room + std::max(harbour * site.harbour, hill * site.hill);
    if (score <= best_score) continue;
    for (const Village& other : others) {
      const double gap = glm::distance(on_map(other.position), site.place) - other.radius();
      score -=
          float(4 * square(saturate(1 - gap / apart)) + (gap < least_villages_apart ? 100 : 0));
    }
    if (score > best_score && score > -50 && has_room(site.place, others))
      std::tie(best, best_score) = std::pair(site.place, score);
  }
  return best;
}

Village VillageSurvey::found(glm::dvec2 place, int houses, Hash seed) const {
  constexpr double same_site = 128;  // metres: a village that moves a little mostly keeps its style
  constexpr double roadside = 36;
  const bool is_farm = houses <= 2;
  const auto road = locality_.ways.nearest(place, is_farm ? 2 : roadside);
  const bool on_road = road && has_room(on_map(road->point), {});
  if (on_road) place = on_map(road->point);
  const glm::dvec2 site = glm::floor(place / same_site);
  Random random(mix(seed, std::int64_t(site.x), std::int64_t(site.y)));

  using enum Village::Form;
  Village village{at_height(place, locality_.way_height(place)), green, Vernacular::timber_frame,
                  houses, random.next()};
  const bool strung_out = random.chance(on_road ? 0.7F : 0.35F);
  if (is_farm) {
    village.form = farm;
  } else if (locality_.freeboard(place) < highest_harbour &&
             locality_.shore_near(place, harbour_reach)) {
    village.form = harbour;
  } else if (hill_at(place) > 0.7F || glm::length(locality_.gradient(place)) > 0.2) {
    village.form = hill;
  } else if (strung_out && !village.is_town()) {
    village.form = street;
  }

  const float temperature =
      climate_.base_temperature.at(place) - climate_.lapse_rate * float(village.position.y);
  const bool dry = climate_.rain.at(place) < 0.38F * potential_evaporation(temperature);
  const bool quarries = random.chance(0.25F);
  if (temperature < 4.5F) {
    village.vernacular = Vernacular::log;
  } else if (temperature > 14 || (dry && temperature > 10)) {
    village.vernacular = Vernacular::whitewash;
  } else if (village.form == hill || (quarries && !village.is_town())) {
    village.vernacular = Vernacular::stone;
  }
  return village;
}

}  // namespace comarca
