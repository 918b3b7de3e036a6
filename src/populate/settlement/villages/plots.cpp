#include "populate/settlement/villages/plots.h"

#include <algorithm>

#include "populate/settlement/villages/streets.h"

namespace comarca {
namespace {

using BuildingKind = Building::Kind;

/// A point at the edge of a street, where a building could have its door.
struct Frontage {
  glm::dvec3 kerb;
  glm::dvec2 inward;  ///< away from the street
  double remoteness;  ///< 0 at the village's centre, and 1 at its radius
};

/// The dimensions of a building that has no site yet, in metres.
struct BuildingSpec {
  BuildingKind kind;
  glm::dvec2 half_size;
  int storeys;
  double setback;  ///< from the street
  double gap;      ///< to its neighbours
};

/// Returns the frontages on both sides of every street near the village, the most central first.
std::vector<Frontage> find_frontages(const Village& village, const VillageContext& context) {
  constexpr double search_radii = 1.9;  // of the village
  const glm::dvec2 middle = on_map(village.position);
  std::vector<Frontage> frontages;
  for (const ShapeIndex::Nearest& way :
       way_points_near(context, middle, search_radii * village.radius(), 0)) {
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

/// Adds the building at a frontage. Returns false if the plot is taken, wet or too steep.
/// `max_plinth` is the metres that the ground at a corner may lie under the floor.
bool try_building(const BuildingSpec& spec, const Frontage& frontage, double max_plinth, Hash seed,
                  Village& village, VillageContext& context) {
  // How far the ground may lie above the floor, as a share of `max_plinth`.
  constexpr double max_cut_share = 0.7;
  const glm::dvec2 centre =
      on_map(frontage.kerb) + frontage.inward * (spec.setback + spec.half_size.x);
  const double floor = frontage.kerb.y + doorstep_height;
  const Building building{
      spec.kind, at_height(centre, floor), -frontage.inward, spec.half_size, spec.storeys, seed};
  const Path plot = building.footprint();
  const auto is_level = [&](glm::dvec2 corner) {
    const double fall = floor - context.height(corner);
    return fall < max_plinth && -fall < max_cut_share * max_plinth &&
           floor > context.terrain.still_water_at(corner) + 1;
  };
  if (!std::ranges::all_of(plot, is_level) || !context.is_free(plot, spec.gap)) return false;
  context.built.add_polygon(plot);
  village.buildings.push_back(building);
  return true;
}

void build_church(const std::vector<Frontage>& frontages, double max_plinth, Village& village,
                  VillageContext& context, Random& random) {
  // The scale of the church.
  constexpr double town_scale = 1.35;
  constexpr double base_scale = 0.8;
  constexpr double houses_per_scale = 160.0;  // a village's church grows with it
  // In metres.
  // On a hill, this much extra height makes up for one radius from the centre.
  constexpr int height_per_radius = 14;
  constexpr double churchyard_width = 3.5;
  const double size =
      village.is_town() ? town_scale : base_scale + village.houses / houses_per_scale;
  const BuildingSpec church{BuildingKind::church, glm::dvec2(12.5, 4.8) * size, 1, 3.5, 2};
  std::vector<Frontage> sites = frontages;
  if (village.form == Village::Form::hill) {  // it crowns the hill
    std::ranges::stable_sort(sites, {}, [](const Frontage& site) {
      return height_per_radius * site.remoteness - site.kerb.y;
    });
  }
  const Hash seed = random.next();
  for (const Frontage& site : sites) {
    if (!try_building(church, site, max_plinth, seed, village, context)) continue;
    const Building& built = village.buildings.back();
    context.built.add_polygon(
        oriented_box(on_map(built.position), built.half_size + churchyard_width, built.facing));
    return;
  }
}

/// Houses stand wall to wall in the middle of a town, and ever further apart toward its edge.
BuildingSpec plan_house(const Village& village, double remoteness, Random& random) {
  constexpr double rural_gable_chance = 0.25;  // that the gable faces the street
  constexpr double urban_gable_bonus = 0.35;
  constexpr float wing_chance = 0.25F;
  constexpr double town_storeys = 1.1;  // added at full density
  constexpr double village_storeys = 0.7;
  constexpr double random_storeys = 1.3;
  constexpr int max_storeys = 3;
  // In metres.
  constexpr double min_half_span = 2.7;
  constexpr double max_half_span = 3.6;
  constexpr double min_half_length = 4.2;
  constexpr double max_half_length = 6.6;
  constexpr double wing_half_depth = 2.2;
  constexpr double min_setback = 1.2;
  constexpr int max_setback = 2;
  constexpr int rural_setback = 3;  // added in open country
  constexpr double min_gap = 0.3;
  constexpr int rural_gap = 15;  // added in open country
  const bool is_dense = village.is_town() || village.form == Village::Form::hill ||
                        village.form == Village::Form::harbour;
  const double urban =
      is_dense ? smoothstep(1.0, 0.35, remoteness) : 0.4 * smoothstep(0.5, 0.1, remoteness);
  const bool gable_to_street = random.chance(float(rural_gable_chance + urban_gable_bonus * urban));
  const double span = random.between(min_half_span, max_half_span);
  const double length = random.between(min_half_length, max_half_length - urban);
  const bool has_wing = random.chance(wing_chance) && !gable_to_street;
  const double extra_storeys = (village.is_town() ? town_storeys : village_storeys) * urban +
                               random.between(0, random_storeys);
  const double openness = (1 - urban) * random.between(0.35, 1);
  return {BuildingKind::house,
          gable_to_street ? glm::dvec2(length, span)
                          : glm::dvec2(span + (has_wing ? wing_half_depth : 0), length),
          std::min(1 + int(extra_storeys), max_storeys),
          random.between(min_setback, max_setback) + rural_setback * openness,
          min_gap + rural_gap * openness};
}

BuildingSpec plan_barn(Random& random) {
  constexpr float end_on_chance = 0.4F;  // that the gable faces the street
  // In metres.
  constexpr double min_half_span = 3.4;
  constexpr double max_half_span = 4.4;
  constexpr int min_half_length = 6;
  constexpr int max_half_length = 9;
  constexpr double min_setback = 1.5;
  constexpr int max_setback = 5;
  constexpr int barn_gap = 3;
  const glm::dvec2 half_size{random.between(min_half_span, max_half_span),
                             random.between(min_half_length, max_half_length)};
  const bool end_on = random.chance(end_on_chance);
  return {BuildingKind::barn, end_on ? glm::dvec2(half_size.y, half_size.x) : half_size, 1,
          random.between(min_setback, max_setback), barn_gap};
}

/// Adds the largest garden that fits behind a house, if any does.
void add_garden(const Building& house, Village& village, VillageContext& context) {
  constexpr double garden_gap = 2.6;        // metres, for the hedge
  constexpr double max_garden_grade = 0.3;  // rise over run
  for (const glm::dvec2 half_size : {glm::dvec2(16, 9), {14, 6}, {9, 7}, {8, 4.5}, {5, 4.5}}) {
    const glm::dvec2 centre = on_map(house.position) -
                              house.facing * (house.half_size.x + garden_gap + 0.3 + half_size.x);
    const Path plot = oriented_box(centre, half_size, house.facing);
    if (!context.is_free(plot, garden_gap) || !context.ways.is_clear_of(plot, garden_gap) ||
        glm::length(context.gradient(centre)) > max_garden_grade)
      continue;
    context.built.add_polygon(plot);
    village.gardens.push_back(plot);
    return;
  }
}

/// Fills the village's frontages with buildings, and then adds the gardens.
void build_along_streets(double max_plinth, Village& village, VillageContext& context) {
  constexpr int least_houses_for_church = 12;
  constexpr int farm_barns = 2;
  constexpr int houses_per_barn = 9;
  // The frontages in a block of this many metres share their random numbers.
  constexpr double block_size = 12.0;
  constexpr double barn_chance_per_radius = 0.3;
  constexpr double barn_chance_offset = 0.1;  // so the innermost third has none
  Random random(mix(village.seed, "plots"));
  const std::vector<Frontage> frontages = find_frontages(village, context);
  if (village.houses >= least_houses_for_church)
    build_church(frontages, max_plinth, village, context, random);

  const bool is_farm = village.form == Village::Form::farm;
  int houses = 0;
  int barns = 0;
  const int barns_wanted = is_farm ? farm_barns : 1 + village.houses / houses_per_barn;
  // Frontages close together ask for the same building, or the smallest houses would always win.
  for (const Frontage& frontage : frontages) {
    if (houses == village.houses && barns == barns_wanted) break;
    const glm::dvec2 block =
        glm::floor((on_map(frontage.kerb) + frontage.inward * 6.0) / block_size);
    Random block_random(mix(village.seed, std::int64_t(block.x), std::int64_t(block.y)));
    const bool outskirts = block_random.chance(
        float(barn_chance_per_radius * frontage.remoteness - barn_chance_offset));
    const bool barn = houses == village.houses || (outskirts && barns < barns_wanted && !is_farm);
    const BuildingSpec spec =
        barn ? plan_barn(block_random)
             : plan_house(village, is_farm ? 1 : frontage.remoteness, block_random);
    if (try_building(spec, frontage, max_plinth, random.next(), village, context))
      ++(barn ? barns : houses);
  }
  for (const Building& building : village.buildings) {
    if (building.kind == BuildingKind::house) add_garden(building, village, context);
  }
}

}  // namespace

void build_plots(Village& village, VillageContext& context) {
  // The greatest height of a building's plinth, in metres.
  constexpr double usual_plinth = 3.2;
  constexpr double hill_plinth = 4.5;
  constexpr double tallest_plinth = 5.5;
  build_along_streets(village.form == Village::Form::hill ? hill_plinth : usual_plinth, village,
                      context);
  if (village.buildings.empty()) build_along_streets(tallest_plinth, village, context);
}

}  // namespace comarca
