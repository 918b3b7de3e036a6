#include "world/revise/places/revise_villages.h"

#include <fmt/format.h>

#include <set>

#include "populate/settlement/placing.h"
#include "populate/settlement/villages/lanes.h"
#include "populate/settlement/villages/plots.h"
#include "populate/settlement/villages/siting.h"
#include "populate/settlement/villages/streets.h"
#include "world/revise/bounds.h"
#include "world/revise/places/buildings.h"
#include "world/revise/places/farms.h"
#include "world/revise/ways/way_network.h"

namespace comarca {
namespace {

/// The number of connected components among `members`.
int count_components(const std::vector<int>& members, const std::vector<Joint>& joints, int ways) {
  std::vector<int> parents(ways, -1);
  for (const int way : members) parents[way] = way;
  const auto root = [&](int way) {
    while (parents[way] != way) way = parents[way] = parents[parents[way]];
    return way;
  };
  auto components = int(members.size());
  for (const Joint& joint : joints) {
    if (parents[joint.way] < 0 || parents[joint.other] < 0 || root(joint.way) == root(joint.other))
      continue;
    parents[root(joint.way)] = root(joint.other);
    --components;
  }
  return components;
}

/// The lanes within `bounds` that serve only this village: its streets, as far as no through route
/// needs them, and the lanes and tracks that then lead nowhere.
std::vector<int> own_lanes(const Settlement& settlement, const WayNetwork& network, int index,
                           const ShapeIndex& fields, const Box& bounds) {
  constexpr double street_radii = 2.1;
  constexpr double served_reach = 20;  // metres from a lane to a building of another village
  const Village& village = settlement.villages[index];
  ShapeIndex others;
  for (const Village& other : settlement.villages) {
    for (const Building& building : other.buildings) {
      if (&other != &village)
        others.add_line(std::array{building.position, building.position}, served_reach);
    }
  }
  const auto is_in_village = [&](glm::dvec3 point) {
    return glm::distance(on_map(point), on_map(village.position)) < street_radii * village.radius();
  };
  const std::vector<Joint> joints = network.joints_in(bounds);
  std::vector<int> members;  // the ways that reach into the village, and the tracks into its fields
  for (int way = 0; way < std::ssize(network.ways); ++way) {
    const NetworkWay& one = network.ways[way];
    const bool is_track = one.paving == Paving::earth && !one.points.empty() &&
                          fields.any_within(on_map(one.points.back()), served_reach);
    if (is_track || std::ranges::any_of(one.points, is_in_village)) members.push_back(way);
  }
  std::vector<int> own;
  const auto is_removable = [&](int way) {
    const NetworkWay& lane = network.ways[way];
    const auto is_needed = [&](glm::dvec3 point) {
      return !bounds.contains(on_map(point)) || others.any_within(on_map(point), 0);
    };
    if (lane.is_road || std::ranges::any_of(lane.points, is_needed)) return false;
    std::set<int> neighbours;
    Path touches;
    for (const Joint& joint : joints) {
      const int other = joint.way == way ? joint.other : joint.other == way ? joint.way : -1;
      if (other < 0 || std::ranges::count(own, other) > 0) continue;
      neighbours.insert(other);
      touches.push_back(on_map(network.end_of(joint)));
    }
    constexpr double one_junction = 8;  // metres across
    if (touches.empty() || glm::length(bounds_of(touches).size()) < one_junction) {
      // The ways that meet there must not depend on this one to be joined.
      if (neighbours.size() < 2 || !std::ranges::all_of(lane.points, is_in_village)) return true;
    }
    if (!std::ranges::all_of(lane.points, is_in_village)) return false;
    std::vector<int> rest = members;
    std::erase(rest, way);
    const auto count = int(network.ways.size());
    return count_components(rest, joints, count) <= count_components(members, joints, count);
  };
  for (bool found = true; std::exchange(found, false);) {
    for (const int way : std::vector(members.rbegin(), members.rend())) {
      if (!is_removable(way)) continue;
      own.push_back(way);
      std::erase(members, way);
      found = true;
    }
  }
  return own;
}

/// What a village has put on the ground.
struct Holdings {
  std::vector<Building> buildings{};
  std::vector<Path> grounds{};  ///< its fields, gardens and green
  std::vector<Lane> lanes{};

  void add_to(Footprint& footprint) const {
    for (const Building& building : buildings) footprint.push_back({building.footprint(), 0, true});
    for (const Path& outline : grounds) footprint.push_back({outline, 0, true});
    for (const Lane& lane : lanes) footprint.push_back({on_map(lane.points), lane.width / 2});
  }
  void disturb(RevisionTask& task) const {
    constexpr double verge = 8;  // metres
    for (const Building& building : buildings) disturb_plot(task, building);
    for (const Path& outline : grounds) task.disturb(outline);
    for (const Lane& lane : lanes) task.disturb(lane.points, verge);
  }
};

/// Takes a village out of the settlement, all but its hedges and walls, which need an open zone.
Holdings take_out(RevisionTask& task, int index) {
  Settlement& settlement = task.settlement();
  const Village village = settlement.villages[index];
  const Box bounds = site_bounds(task.recipe, task.revision.from.value_or(task.revision.points[0]));
  Holdings holdings{village.buildings};
  if (!village.green.empty()) holdings.grounds.push_back(village.green);
  std::erase_if(settlement.parcels, [&](const Parcel& parcel) {
    const Box box = bounds_of(parcel.outline);
    const bool is_own =
        parcel.owner == village.seed && bounds.contains(box.low) && bounds.contains(box.high);
    if (is_own) holdings.grounds.push_back(parcel.outline);
    return is_own;
  });
  WayNetwork network(settlement);
  ShapeIndex fields;
  for (const Path& outline : holdings.grounds) fields.add_polygon(outline);
  for (const int way : own_lanes(settlement, network, index, fields, bounds)) {
    const NetworkWay& lane = network.ways[way];
    holdings.lanes.push_back({lane.points, lane.width, lane.paving});
    network.replace(way, 0, lane.last(), {});
  }
  network.store(settlement);
  settlement.villages.erase(settlement.villages.begin() + index);
  return holdings;
}

/// Sites a village and builds its lanes and houses. Returns what stands in the way, if anything
/// does.
const char* build_village(RevisionTask& task, const Village& wish,
                          std::optional<Village::Form> form, Holdings& holdings) {
  const Recipe& recipe = task.recipe;
  Settlement& settlement = task.settlement();
  const glm::dvec2 wanted = task.revision.points[0];
  const Box land = task.terrain().lattice.box();
  if (!land.contains(wanted)) return "off the map";
  const Box bounds = site_bounds(recipe, wanted).clipped(land.grown(-6));
  const GroundSource source = task.ground_source();
  const Sampler ground = [&](const Lattice& lattice) {
    return sample_natural_heights(source, lattice);
  };
  VillageContext context = context_in(task, bounds);
  const double spacing = std::max(2 * task.terrain().lattice.spacing, recipe.map.side() / 256);
  LaneBuilder lanes(context, settlement, ground,
                    make_route_map(task.terrain(), lattice_around(bounds, spacing),
                                   lane_steepness * recipe.roads.max_grade / 100),
                    task.seed());
  const VillageSiteFinder survey(context, task.country.climate, settlement, lanes.map(),
                                 lanes.worn(), SitingMethod::ranked);
  const auto site = nearest_where(wanted, recipe.villages.leeway, [&](glm::dvec2 at) {
    return survey.has_room(at, settlement.villages);
  });
  if (!site) return survey.obstacle_at(wanted, settlement.villages);

  Village village = survey.found(*site, wish.houses, task.seed());
  village.id = wish.id;
  if (wish.seed != 0) village.seed = wish.seed;
  if (task.revision.from) village.vernacular = wish.vernacular;
  // A harbour needs its shore, and a farm its few houses.
  if (form && form != Village::Form::harbour &&
      (form == Village::Form::farm) == (village.form == Village::Form::farm))
    village.form = *form;
  if (!lanes.connect(village)) task.remark("has no way near enough for a lane to reach.");
  lay_out_streets(village, context);
  build_plots(village, context);
  if (village.buildings.empty()) return "on ground with no dry, level plot";
  settlement.villages.push_back(village);
  trim_dead_ends(settlement, context);
  lay_out_tracks(village, context);
  holdings.buildings = village.buildings;
  holdings.lanes = with_cobbles(context.lanes, {village});
  holdings.grounds = village.gardens;
  if (!village.green.empty()) holdings.grounds.push_back(village.green);
  std::ranges::copy(holdings.lanes, std::back_inserter(settlement.lanes));
  std::ranges::move(lanes.bridges, std::back_inserter(settlement.bridges));
  return nullptr;
}

/// Gives the newest village its fields, in the place of those that it was built over.
void add_fields(RevisionTask& task, Footprint& footprint, const Holdings& built) {
  for (const Building& building : built.buildings) task.new_works.add_polygon(building.footprint());
  for (const Path& ground : built.grounds) task.new_works.add_polygon(ground);
  for (const Lane& lane : built.lanes) task.new_works.add_line(lane.points, lane.width / 2);
  built.disturb(task);
  clear_spoilt_farmland(task);

  Settlement& settlement = task.settlement();
  Settlement farms = new_farmland(task, int(settlement.villages.size()) - 1,
                                  site_bounds(task.recipe, task.revision.points[0]));
  Holdings fields;
  for (const Parcel& parcel : farms.parcels) fields.grounds.push_back(parcel.outline);
  std::ranges::move(farms.parcels, std::back_inserter(settlement.parcels));
  std::ranges::move(farms.boundaries, std::back_inserter(settlement.boundaries));
  fields.add_to(footprint);
  task.widen_zone(footprint);
  fields.disturb(task);
}

/// The index of the village that a revision moves, or that a pinned one would crowd; -1 if none.
int replaced_village(const Settlement& settlement, const Stroke& revision) {
  if (revision.from) return village_near(settlement, *revision.from).value_or(-1);
  for (int i = 0; i < std::ssize(settlement.villages) && revision.pinned; ++i) {
    const Village& other = settlement.villages[i];
    if (glm::distance(on_map(other.position), revision.points[0]) <
        least_villages_apart + other.radius())
      return i;
  }
  return -1;
}

}  // namespace

std::optional<int> village_near(const Settlement& settlement, glm::dvec2 place) {
  constexpr double middle_reach = 60;    // metres
  constexpr double building_reach = 20;  // metres
  std::optional<int> nearest;
  double least = 1;
  for (int i = 0; i < std::ssize(settlement.villages); ++i) {
    const Village& village = settlement.villages[i];
    double away = glm::distance(on_map(village.position), place) / middle_reach;
    for (const Building& building : village.buildings)
      away = std::min(away, glm::distance(on_map(building.position), place) / building_reach);
    if (away < least) std::tie(nearest, least) = std::pair(i, away);
  }
  return nearest;
}

void place_village(RevisionTask& task) {
  constexpr int usual_houses = 24;
  const Stroke& revision = task.revision;
  Settlement& settlement = task.settlement();
  const int old = replaced_village(settlement, revision);
  if (revision.from && old < 0)
    return task.remark(fmt::format("finds no village at {:.0f}, {:.0f} to move.", revision.from->x,
                                   revision.from->y));
  Village wish{{}, {}, {}, usual_houses, Hash(revision.seed)};
  wish.id = task.new_id();
  std::optional<Village::Form> form;
  if (revision.from) {
    wish = settlement.villages[old];
    form = wish.form;
  }
  if (revision.houses > 0) wish.houses = revision.houses;
  if (const auto* named = std::ranges::find(village_form_names, revision.target);
      named != village_form_names.end())
    form = Village::Form(named - village_form_names.begin());

  const Settlement before = settlement;
  const Holdings gone = old >= 0 ? take_out(task, old) : Holdings();
  Holdings built;
  if (const char* obstacle = build_village(task, wish, form, built)) {
    settlement = before;
    task.outcome.remarks.clear();
    return task.remark(fmt::format("is {}, and changes nothing.", obstacle));
  }
  Footprint footprint = task.levelled;
  gone.add_to(footprint);
  built.add_to(footprint);
  task.open_zone(footprint);
  task.outcome.place = {PlaceKind::village, wish.id};
  gone.disturb(task);
  remove_boundaries_of(task, gone.grounds);
  add_fields(task, footprint, built);
  dig_out_disturbed(task);
  if (old >= 0)
    std::rotate(settlement.villages.begin() + old, settlement.villages.end() - 1,
                settlement.villages.end());
}

const Village* village_built_by(const RevisionTask& task) {
  const std::vector<Village>& villages = task.settlement().villages;
  if (!task.outcome.place) return nullptr;
  const auto found = std::ranges::find(villages, task.outcome.place->second, &Village::id);
  return found == villages.end() ? nullptr : &*found;
}

void remove_village(RevisionTask& task, int village) {
  const Holdings gone = take_out(task, village);
  Footprint footprint;
  gone.add_to(footprint);
  task.open_zone(footprint);
  gone.disturb(task);
  remove_boundaries_of(task, gone.grounds);
}

}  // namespace comarca
