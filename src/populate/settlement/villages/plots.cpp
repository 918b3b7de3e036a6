#include "populate/settlement/villages/plots.h"

#include <algorithm>

#include "populate/settlement/villages/streets.h"

namespace comarca {
namespace {

using BuildingKind = Building::Kind;

/// A place at the edge of a way, where a building could have its door.
struct Frontage {
  glm::dvec3 kerb;
  glm::dvec2 inward;  ///< away from the way
  double remoteness;  ///< 0 in the village's middle, and 1 at its radius
};

/// What is to be built, in metres.
struct Commission {
  BuildingKind kind;
  glm::dvec2 half_size;
  int storeys;
  double setback;  ///< from the way
  double gap;      ///< to its neighbours
};

std::vector<Frontage> find_frontages(const Village& village, const Locality& locality) {
  const glm::dvec2 middle = on_map(village.position);
  std::vector<Frontage> frontages;
  for (const ShapeIndex::Nearest& way :
       way_points_near(locality, middle, 1.9 * village.radius(), 0)) {
    for (const double shift : {-1.3, 0.0, 1.3}) {
      for (const double side : {1.0, -1.0}) {
        const glm::dvec2 inward = perpendicular(way.heading) * side;
        frontages.push_back(
            {way.point + at_height(inward * way.radius + way.heading * shift, 0.0), inward,
             glm::distance(on_map(way.point) + way.heading * shift, middle) / village.radius()});
      }
    }
  }
  std::ranges::stable_sort(frontages, {}, &Frontage::remoteness);
  return frontages;
}

/// Builds it there, if the plot is free, near the level of the way and not too steep.
/// `steepest` is the metres that the ground at a corner may lie under the floor.
bool try_building(const Commission& wish, const Frontage& frontage, double steepest, Hash seed,
                  Village& village, Locality& locality) {
  const glm::dvec2 centre =
      on_map(frontage.kerb) + frontage.inward * (wish.setback + wish.half_size.x);
  const double floor = frontage.kerb.y + doorstep_height;
  const Building building{
      wish.kind, at_height(centre, floor), -frontage.inward, wish.half_size, wish.storeys, seed};
  const Path plot = building.footprint();
  const auto is_level = [&](glm::dvec2 corner) {
    const double fall = floor - locality.height(corner);
    return fall < steepest && -fall < 0.7 * steepest &&
           floor > locality.terrain.still_water_at(corner) + 1;
  };
  if (!std::ranges::all_of(plot, is_level) || !locality.is_free(plot, wish.gap)) return false;
  locality.built.add_polygon(plot);
  village.buildings.push_back(building);
  return true;
}

void build_church(const std::vector<Frontage>& frontages, double steepest, Village& village,
                  Locality& locality, Random& random) {
  const double size = village.is_town() ? 1.35 : 0.8 + village.houses / 160.0;
  const Commission church{BuildingKind::church, glm::dvec2(12.5, 4.8) * size, 1, 3.5, 2};
  std::vector<Frontage> sites = frontages;
  if (village.form == Village::Form::hill) {  // it crowns the hill
    std::ranges::stable_sort(
        sites, {}, [](const Frontage& site) { return 14 * site.remoteness - site.kerb.y; });
  }
  const Hash seed = random.next();
  for (const Frontage& site : sites) {
    if (!try_building(church, site, steepest, seed, village, locality)) continue;
    const Building& built = village.buildings.back();
    locality.built.add_polygon(
        oriented_box(on_map(built.position), built.half_size + 3.5, built.facing));
    return;
  }
}

/// Houses stand wall to wall in the middle of a town, and ever further apart toward its edge.
Commission plan_house(const Village& village, double remoteness, Random& random) {
  const bool is_dense = village.is_town() || village.form == Village::Form::hill ||
                        village.form == Village::Form::harbour;
  const double urban =
      is_dense ? smoothstep(1.0, 0.35, remoteness) : 0.4 * smoothstep(0.5, 0.1, remoteness);
  const bool gable_to_street = random.chance(float(0.25 + 0.35 * urban));
  const double span = random.between(2.7, 3.6);
  const double length = random.between(4.2, 6.6 - urban);
  const bool has_wing = random.chance(0.25F) && !gable_to_street;
  const double tallness = (village.is_town() ? 1.1 : 0.7) * urban + random.between(0, 1.3);
  const double room = (1 - urban) * random.between(0.35, 1);
  return {
      BuildingKind::house,
      gable_to_street ? glm::dvec2(length, span) : glm::dvec2(span + (has_wing ? 2.2 : 0), length),
      std::min(1 + int(tallness), 3), random.between(1.2, 2) + 3 * room, 0.3 + 15 * room};
}

Commission plan_barn(Random& random) {
  const glm::dvec2 half_size{random.between(3.4, 4.4), random.between(6, 9)};
  const bool end_on = random.chance(0.4F);
  return {BuildingKind::barn, end_on ? glm::dvec2(half_size.y, half_size.x) : half_size, 1,
          random.between(1.5, 5), 3};
}

/// The longest strip behind a house that is free.
void add_garden(const Building& house, Village& village, Locality& locality) {
  constexpr double garden_gap = 2.6;  // metres, for the hedge
  for (const glm::dvec2 half_size : {glm::dvec2(16, 9), {14, 6}, {9, 7}, {8, 4.5}, {5, 4.5}}) {
    const glm::dvec2 centre = on_map(house.position) -
                              house.facing * (house.half_size.x + garden_gap + 0.3 + half_size.x);
    const Path plot = oriented_box(centre, half_size, house.facing);
    if (!locality.is_free(plot, garden_gap) || !locality.ways.is_clear_of(plot, garden_gap) ||
        glm::length(locality.gradient(centre)) > 0.3)
      continue;
    locality.built.add_polygon(plot);
    village.gardens.push_back(plot);
    return;
  }
}

void line_ways(double steepest, Village& village, Locality& locality) {
  constexpr int smallest_parish = 12;  // houses
  Random random(mix(village.seed, "plots"));
  const std::vector<Frontage> frontages = find_frontages(village, locality);
  if (village.houses >= smallest_parish)
    build_church(frontages, steepest, village, locality, random);

  const bool is_farm = village.form == Village::Form::farm;
  int houses = 0;
  int barns = 0;
  const int barns_wanted = is_farm ? 2 : 1 + village.houses / 9;
  // Frontages close together ask for the same building, or the smallest houses would always win.
  for (const Frontage& frontage : frontages) {
    if (houses == village.houses && barns == barns_wanted) break;
    const glm::dvec2 block = glm::floor((on_map(frontage.kerb) + frontage.inward * 6.0) / 12.0);
    Random lot(mix(village.seed, std::int64_t(block.x), std::int64_t(block.y)));
    const bool outskirts = lot.chance(float(0.3 * frontage.remoteness - 0.1));
    const bool barn = houses == village.houses || (outskirts && barns < barns_wanted && !is_farm);
    const Commission wish =
        barn ? plan_barn(lot) : plan_house(village, is_farm ? 1 : frontage.remoteness, lot);
    if (try_building(wish, frontage, steepest, random.next(), village, locality))
      ++(barn ? barns : houses);
  }
  for (const Building& building : village.buildings) {
    if (building.kind == BuildingKind::house) add_garden(building, village, locality);
  }
}

}  // namespace

void build_plots(Village& village, Locality& locality) {
  // Metres of a building's plinth.
  constexpr double usual_plinth = 3.2;
  constexpr double hill_plinth = 4.5;
  constexpr double tallest_plinth = 5.5;
  line_ways(village.form == Village::Form::hill ? hill_plinth : usual_plinth, village, locality);
  if (village.buildings.empty()) line_ways(tallest_plinth, village, locality);
}

}  // namespace comarca
