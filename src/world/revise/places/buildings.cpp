#include "world/revise/places/buildings.h"

#include <fmt/format.h>

#include "populate/settlement/villages/burial.h"
#include "populate/settlement/villages/plots.h"

namespace comarca {
namespace {

/// Sets a building's floor by its lane. Returns false if it cannot stand there.
bool resettle(const RevisionTask& task, const VillageContext& surroundings, Building& building) {
  // In metres.
  constexpr double farthest_lane = 14;  // from the door
  constexpr double tallest_plinth = 5.5;
  constexpr double deepest_cut = 3.5;
  constexpr double freeboard = 0.5;
  constexpr double same_floor = 0.6;
  const glm::dvec2 door = on_map(building.position) + building.facing * building.half_size.x;
  const auto lane = surroundings.ways.nearest(door, farthest_lane);
  const Path plot = building.footprint();
  const bool has_moved =
      task.new_works.any_within(door, farthest_lane) || std::abs(task.rise_at(door)) > same_floor;
  if (has_moved && !lane) return false;
  if (has_moved && std::abs(lane->point.y + doorstep_height - building.position.y) > same_floor)
    building.position.y = lane->point.y + doorstep_height;
  const auto is_firm = [&](glm::dvec2 corner) {
    const double fall = building.position.y - surroundings.height(corner);
    return !task.is_flooded(corner, freeboard) &&
           (!has_moved || (fall < tallest_plinth && -fall < deepest_cut));
  };
  return std::ranges::all_of(plot, is_firm) && task.new_works.is_clear_of(plot, 0) &&
         (task.moved_water.is_clear_of(plot, 0) || surroundings.rivers.is_clear_of(plot, 0));
}

/// Builds as many of the `lost` buildings again as there are free plots for, and returns how many.
int rebuild(RevisionTask& task, Village& village, std::vector<Building> lost) {
  constexpr int smallest_parish = 12;  // houses: with fewer, no church is built
  VillageContext context = context_in(task, task.zone().lattice().box());
  for (const Parcel& parcel : task.settlement().parcels) {
    const bool is_fixed = !std::ranges::all_of(
        parcel.outline, [&](glm::dvec2 corner) { return task.zone().allows(corner); });
    if (is_fixed && bounds_of(parcel.outline).overlaps(context.bounds))
      context.built.add_line(at_height(closed(parcel.outline), 0), 0);
  }
  // Plots are laid out for more than are lost, since some lie outside the zone.
  Village plan = village;
  plan.buildings.clear();
  plan.houses = std::max(village.houses, 2 * int(lost.size()));
  if (std::ranges::count(lost, Building::Kind::church, &Building::kind) > 0)
    plan.houses = std::max(plan.houses, smallest_parish);
  plan.seed = mix(village.seed, task.seed());
  build_plots(plan, context);
  int rebuilt = 0;
  for (const Building& building : plan.buildings) {
    const auto wanted = std::ranges::find(lost, building.kind, &Building::kind);
    if (wanted == lost.end() || !task.zone().allows(on_map(building.position), building_influence))
      continue;
    lost.erase(wanted);
    village.buildings.push_back(building);
    task.new_works.add_polygon(building.footprint());
    disturb_plot(task, building);
    ++rebuilt;
  }
  return rebuilt;
}

void repair_fixtures(const RevisionTask& task, Village& village) {
  constexpr double noticed_rise = 0.5;  // metres
  const bool has_mill =
      std::ranges::count(village.buildings, Building::Kind::mill, &Building::kind) > 0;
  std::erase_if(village.fixtures, [&](Fixture& fixture) {
    const glm::dvec2 place = on_map(fixture.from);
    if (!task.is_disturbed(place) || !task.zone().allows(place)) return false;
    const double rise = task.rise_at(place);
    if (fixture.kind == Fixture::Kind::wheel)
      return !has_mill || task.moved_water.any_within(place, 4);
    if (fixture.kind == Fixture::Kind::jetty) return std::abs(rise) > noticed_rise;
    fixture.from.y += rise;
    fixture.to.y += rise;
    return task.is_flooded(place, 0) || task.moved_water.any_within(place, 1);
  });
  const auto is_wet = [&](glm::dvec2 corner) { return task.is_flooded(corner, 0); };
  const auto is_free = [&](glm::dvec2 corner) { return task.zone().allows(corner); };
  if (std::ranges::any_of(village.green, is_wet) && std::ranges::all_of(village.green, is_free))
    village.green.clear();
}

}  // namespace

void dig_out_disturbed(RevisionTask& task) {
  const GroundSource source = task.ground_source();
  dig_out_buried(
      task.settlement(),
      [&](const Lattice& lattice) { return sample_natural_heights(source, lattice); },
      [&](const Building& building) {
        const glm::dvec2 place = on_map(building.position);
        return task.is_disturbed(place) && task.zone().allows(place, building_influence);
      });
}

VillageContext context_in(const RevisionTask& task, const Box& bounds) {
  const Settlement& settlement = task.settlement();
  VillageContext context(task.terrain(), settlement, bounds);
  for (const Village& village : settlement.villages) {
    if (!village.green.empty()) context.built.add_polygon(village.green);
    for (const Building& building : village.buildings) {
      if (bounds.grown(building_influence).contains(on_map(building.position)))
        context.built.add_polygon(building.footprint());
    }
  }
  return context;
}

void disturb_plot(RevisionTask& task, const Building& building) {
  constexpr double curtilage = 20;  // metres round a building that have no wild trees
  task.disturb(std::array{building.position, building.position},
               glm::length(building.half_size) + curtilage);
}

void repair_villages(RevisionTask& task, const std::function<bool(glm::dvec2)>& redrawn) {
  const auto is_affected = [&](const Building& building) {
    const glm::dvec2 place = on_map(building.position);
    return task.zone().allows(place, building_influence) &&
           (task.is_disturbed(place) ||
            std::ranges::any_of(building.footprint(),
                                [&](glm::dvec2 corner) { return task.is_disturbed(corner); }));
  };
  std::optional<VillageContext> surroundings;
  for (Village& village : task.settlement().villages) {
    if (std::ranges::none_of(village.buildings, is_affected)) continue;
    if (!surroundings)
      surroundings.emplace(task.terrain(), task.settlement(), task.zone().lattice().box());
    std::vector<Building> lost;
    std::erase_if(village.buildings, [&](Building& building) {
      if (!is_affected(building)) return false;
      if (!(redrawn && redrawn(on_map(building.position))) &&
          resettle(task, *surroundings, building))
        return false;
      lost.push_back(building);
      return true;
    });
    for (const Building& building : lost) disturb_plot(task, building);
    const glm::dvec2 middle = on_map(village.position);
    if (task.zone().allows(middle)) village.position.y += task.rise_at(middle);
    if (const int missing = lost.empty() ? 0 : int(lost.size()) - rebuild(task, village, lost);
        missing > 0) {
      task.remark(
          fmt::format("leaves no plot for {} of the buildings of the village at {:.0f}, {:.0f}.",
                      missing, middle.x, middle.y));
    }
    repair_fixtures(task, village);
  }
  std::erase_if(task.settlement().villages,
                [](const Village& village) { return village.buildings.empty(); });
  if (surroundings) dig_out_disturbed(task);
}

}  // namespace comarca
