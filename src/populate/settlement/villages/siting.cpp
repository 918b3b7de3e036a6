#include "populate/settlement/villages/siting.h"

#include <algorithm>

#include "populate/settlement/local_maxima.h"
#include "terrain/climate/biomes.h"
#include "terrain/hydrology/drainage.h"

namespace comarca {
namespace {

// In metres.
constexpr double village_edge_margin = 130;
constexpr double village_riverside = 14;
constexpr double harbour_reach = 104;   // from a harbour's centre to the water
constexpr double highest_harbour = 11;  // above the water

/// How well each cell would grow crops, from 0 to 1.
Grid<float> arable_shares(const RouteMap& map, const DrainedTerrain& terrain,
                          const Grid<float>& slope, const Climate& climate) {
  // Each pair bounds a ramp from poor land to good. Humidity is rain over potential evaporation.
  constexpr float arid_humidity = 0.15F;
  constexpr float moist_humidity = 0.4F;
  constexpr float steep_grade = 0.3F;  // rise over run
  constexpr float gentle_grade = 0.08F;
  constexpr float frozen_celsius = -3.0F;
  constexpr float mild_celsius = 5.0F;
  constexpr float arid_yield = 0.45F;  // the share that is left without rain
  return map_grids(
      [](std::uint8_t passage, float grade, float degrees, float rain, float sand, float lava) {
        if (passage == RouteMap::blocked) return 0.0F;
        const float watered =
            blend(arid_yield, 1.0F,
                  smoothstep(arid_humidity, moist_humidity, rain / potential_evaporation(degrees)));
        return watered * smoothstep(steep_grade, gentle_grade, grade) *
               smoothstep(frozen_celsius, mild_celsius, degrees) * saturate(1 - sand - lava);
      },
      map.passage, slope, climate.temperatures(map.lattice, map.height), climate.rains(map.lattice),
      terrain.fields.sample(FieldId::sand, map.lattice),
      terrain.fields.sample(FieldId::lava, map.lattice));
}

/// The score that a site gains from a nearby bridge, road fork or castle.
float landmark_attraction(glm::dvec2 place, const Settlement& settlement) {
  // Each attracts fully within its `near` distance, and not at all beyond its `far` one.
  constexpr int bridge_near = 50;  // metres
  constexpr int bridge_far = 170;
  constexpr int fork_near = 20;  // metres
  constexpr int fork_far = 130;
  constexpr int castle_near = 6;  // castle radii
  constexpr int castle_far = 12;
  constexpr float bridge_weight = 0.3F;
  constexpr float fork_weight = 0.4F;
  constexpr float castle_weight = 0.7F;
  const auto near = [&](glm::dvec3 point, double from, double to) {
    return float(smoothstep(to, from, glm::distance(on_map(point), place)));
  };
  float crossing = 0;
  for (const Bridge& bridge : settlement.bridges)
    crossing = std::max(crossing, near(bridge.deck.front(), bridge_near, bridge_far));
  float fork = 0;
  for (const Road& road : settlement.roads) {
    if (road.shared > 0) fork = std::max(fork, near(road.own().front(), fork_near, fork_far));
  }
  float shelter = 0;
  for (const Castle& castle : settlement.castles)
    shelter = std::max(
        shelter, near(castle.position, castle_near * castle.radius, castle_far * castle.radius));
  return bridge_weight * crossing + fork_weight * fork + castle_weight * shelter;
}

/// Flags the connected components that hold a road or, if there are no roads, the one with the most
/// arable land.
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

VillageSiteFinder::VillageSiteFinder(const VillageContext& context, const Climate& climate,
                                     const Settlement& settlement, const RouteMap& map,
                                     const Mask& worn, SitingMethod method)
    : context_(context), climate_(climate), method_(method) {
  // The radii that each interest map is averaged over, in metres.
  constexpr int core_radius = 40;
  constexpr int town_radius = 110;
  constexpr int farmland_radius = 280;
  constexpr int river_radius = 90;
  constexpr int shore_radius = 60;
  constexpr int sea_radius = 300;
  constexpr int road_radius = 50;
  constexpr int prominence_radius = 130;
  // The weights of those maps in a site's score. The arable share of its core has weight 1.
  constexpr float farmland_weight = 1.4F;
  constexpr float water_weight = 0.7F;
  constexpr int road_weight = 3;
  constexpr float max_road_score = 0.4F;
  constexpr int river_weight = 9;  // within the water term, which is at most 1
  constexpr int shore_weight = 3;
  // Thresholds on the maps, as shares from 0 to 1.
  constexpr float least_arable = 0.3F;   // in the core of any site
  constexpr float ample_arable = 0.55F;  // for a hill village
  constexpr float least_shore = 0.08F;   // a harbour needs some water close by
  constexpr float ample_shore = 0.2F;
  constexpr float sheltered_sea = 0.3F;  // and not too much further out
  constexpr float exposed_sea = 0.6F;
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
  const Grid<float> arable = arable_shares(map, context.terrain, slope, climate);
  const Grid<float> level = around(arable, core_radius);
  const Grid<float> room = around(arable, town_radius);
  const Grid<float> land = around(arable, farmland_radius);
  const Grid<float> fresh = around(share_of(map.passage, RouteMap::river), river_radius);
  const Grid<float> shore = around(share_of(map.passage, RouteMap::blocked), shore_radius);
  const Grid<float> open_sea = around(share_of(map.passage, RouteMap::blocked), sea_radius);
  const Grid<float> road = around(share_of(worn, 1), road_radius);
  prominence_ = {lattice,
                 map_grids(std::minus<>(), map.height, around(map.height, prominence_radius))};
  const Grid<int> components = find_components(map);
  const std::vector<bool> reachable = reachable_components(components, worn, map, arable);

  const bool is_local = method == SitingMethod::local;
  const Path rim = oriented_box(context.bounds.centre(), context.bounds.size() / 2.0, {1, 0});
  const Box inner =
      context.bounds.grown(-std::min(village_edge_margin, context.bounds.size().x / 5));
  for (int row = 0; row < lattice.rows; row += 2) {
    for (int col = 0; col < lattice.cols; col += 2) {
      const int cell = slope.index(col, row);
      const glm::dvec2 place = lattice.at(col, row);
      if (map.passage[cell] != RouteMap::open || level[cell] < least_arable ||
          !reachable[components[cell]] || !inner.contains(place))
        continue;
      const float water = std::min(river_weight * fresh[cell] + shore_weight * shore[cell], 1.0F);
      const float bay = context.freeboard(place) < highest_harbour - 2
                            ? smoothstep(least_shore, ample_shore, shore[cell]) *
                                  smoothstep(exposed_sea, sheltered_sea, open_sea[cell])
                            : 0;
      const float score =
          level[cell] + farmland_weight * land[cell] + water_weight * water +
          (is_local ? 0 : std::min(road_weight * road[cell], max_road_score)) +
          (is_local ? 0 : landmark_attraction(place, settlement)) -
          float(smoothstep(3 * village_edge_margin, 0.0, -signed_distance(rim, place)));
      sites_.push_back({place, score, room[cell], bay,
                        hill_at(place) * smoothstep(least_arable, ample_arable, level[cell])});
    }
  }
}

float VillageSiteFinder::hill_at(glm::dvec2 place) const {
  constexpr float least_prominence = 4.0F;  // metres
  constexpr float full_prominence = 12.0F;
  return smoothstep(least_prominence, full_prominence, prominence_.at(place));
}

const char* VillageSiteFinder::obstacle_at(glm::dvec2 place,
                                           const std::vector<Village>& others) const {
  constexpr double castle_gap = 45;  // metres
  constexpr double steepest = 0.36;  // rise over run
  const auto crowds = [&](const Village& other) {
    return glm::distance(on_map(other.position), place) < least_villages_apart;
  };
  if (!context_.bounds.contains(place)) return "outside the map, or on a region's border";
  if (!context_.is_dry(place, village_riverside)) return "in or too near water";
  if (!context_.is_firm(place)) return "on sand or lava";
  if (context_.built.nearest(place, castle_gap)) return "too near a castle";
  if (glm::length(context_.gradient(place)) > steepest) return "on too steep a slope";
  return std::ranges::any_of(others, crowds) ? "too near another village" : nullptr;
}

std::optional<glm::dvec2> VillageSiteFinder::best_site(int houses, double apart,
                                                       const std::vector<Village>& others) const {
  constexpr int hamlet_houses = 10;  // a village this small gets no bonus for a new form
  constexpr float new_form_weight = 1.7F;
  constexpr float usual_form_weight = 0.2F;
  constexpr int houses_per_room_weight = 50;  // larger villages care more for room
  constexpr float max_room_weight = 2.0F;
  constexpr int crowding_penalty = 4;  // at no distance from another village
  constexpr int overlap_penalty = 100;
  constexpr int least_score = -50;  // so that no overlapping site is chosen
  // The first harbour and the first hill town are worth a poorer site.
  const auto form_weight = [&](Village::Form form) {
    return houses > hamlet_houses && !others.empty() &&
                   std::ranges::count(others, form, &Village::form) == 0
               ? new_form_weight
               : usual_form_weight;
  };
  const float harbour = form_weight(Village::Form::harbour);
  const float hill = form_weight(Village::Form::hill);
  const float size = std::min(float(houses) / houses_per_room_weight, max_room_weight);
  std::optional<glm::dvec2> best;
  float best_score = -1e9F;
  for (const Site& site : sites_) {
    float score =
        site.score + size * site.room + std::max(harbour * site.harbour, hill * site.hill);
    if (score <= best_score) continue;
    for (const Village& other : others) {
      const double gap = glm::distance(on_map(other.position), site.place) - other.radius();
      score -= float(crowding_penalty * square(saturate(1 - gap / apart)) +
                     (gap < least_villages_apart ? overlap_penalty : 0));
    }
    if (score > best_score && score > least_score && has_room(site.place, others))
      std::tie(best, best_score) = std::pair(site.place, score);
  }
  return best;
}

std::vector<glm::dvec2> VillageSiteFinder::local_sites() const {
  constexpr float room_weight = 2.2F;
  constexpr float harbour_weight = 1.6F;  // makes up for the land that the sea takes
  constexpr float hill_weight = 0.5F;
  constexpr float spread = 1.1F;     // score for each doubling of the distance from a better site
  constexpr double farthest = 0.25;  // of the map's side
  std::vector<ScoredPlace> places;
  for (const Site& site : sites_) {
    if (context_.is_dry(site.place, village_riverside))
      places.push_back(
          {site.place, site.score + room_weight * site.room +
                           std::max(harbour_weight * site.harbour, hill_weight * site.hill)});
  }
  const glm::dvec2 size = context_.bounds.size();
  std::vector<glm::dvec2> maxima;
  for (const int index : rank_local_maxima(places, 1.5 * least_villages_apart, spread,
                                           farthest * std::max(size.x, size.y)))
    maxima.push_back(places[index].place);
  return maxima;
}

Village VillageSiteFinder::found(glm::dvec2 place, int houses, Hash seed) const {
  constexpr double same_site = 128;  // metres: a village that moves a little mostly keeps its style
  constexpr double roadside = 36;    // metres: a village this near a road moves onto it
  constexpr int max_farm_houses = 2;
  constexpr float street_chance_on_road = 0.7F;
  constexpr float street_chance_off_road = 0.35F;
  constexpr float least_hilltop = 0.7F;   // of `hill_at`, for a hill village
  constexpr double hillside_grade = 0.2;  // rise over run: a steeper site makes one too
  constexpr float dry_humidity = 0.38F;   // rain over potential evaporation
  constexpr float quarry_chance = 0.25F;
  // The mean temperatures that decide the building style, in degrees Celsius.
  constexpr float log_below = 4.5F;
  constexpr int whitewash_above = 14;
  constexpr int dry_whitewash_above = 10;
  const bool is_farm = houses <= max_farm_houses;
  const auto road =
      context_.ways.nearest(place, is_farm || method_ == SitingMethod::local ? 2 : roadside);
  const bool on_road = road && has_room(on_map(road->point), {});
  if (on_road) place = on_map(road->point);
  const glm::dvec2 site = glm::floor(place / same_site);
  Random random(mix(seed, std::int64_t(site.x), std::int64_t(site.y)));

  using enum Village::Form;
  Village village{at_height(place, context_.way_height(place)), green, Vernacular::timber_frame,
                  houses, random.next()};
  const bool is_linear = random.chance(on_road ? street_chance_on_road : street_chance_off_road);
  if (is_farm) {
    village.form = farm;
  } else if (context_.freeboard(place) < highest_harbour &&
             context_.shore_near(place, harbour_reach)) {
    village.form = harbour;
  } else if (hill_at(place) > least_hilltop ||
             glm::length(context_.gradient(place)) > hillside_grade) {
    village.form = hill;
  } else if (is_linear && !village.is_town()) {
    village.form = street;
  }

  const float temperature = climate_.temperature_at(place, float(village.position.y));
  const bool dry = climate_.rain_at(place) < dry_humidity * potential_evaporation(temperature);
  const bool has_quarry = random.chance(quarry_chance);
  if (temperature < log_below) {
    village.vernacular = Vernacular::log;
  } else if (temperature > whitewash_above || (dry && temperature > dry_whitewash_above)) {
    village.vernacular = Vernacular::whitewash;
  } else if (village.form == hill || (has_quarry && !village.is_town())) {
    village.vernacular = Vernacular::stone;
  }
  return village;
}

}  // namespace comarca
