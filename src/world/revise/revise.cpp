#include "world/revise/revise.h"

#include <fmt/format.h>

#include "world/revise/bounds.h"
#include "world/revise/forests.h"
#include "world/revise/land/revise_land.h"
#include "world/revise/places/buildings.h"
#include "world/revise/places/farms.h"
#include "world/revise/places/revise_castles.h"
#include "world/revise/places/revise_villages.h"
#include "world/revise/promises.h"
#include "world/revise/seam.h"
#include "world/revise/ways/revise_roads.h"
#include "world/revise/ways/way_links.h"
#include "world/revise/ways/way_repair.h"

namespace comarca {
namespace {

/// Fits the castles, ways, buildings and fields to what has changed, each to those before it.
void repair_settlement(RevisionTask& task) {
  const StrokeKind kind = task.revision.kind;
  WayNetwork network(task.settlement());
  if (!network.ways.empty() || kind == StrokeKind::road) {
    const std::vector<Joint> joints = network.joints_in(task.zone().lattice().box());
    resettle_castles(task, network);
    WayPlanner planner(task, network);
    kind == StrokeKind::road ? draw_road(task, network, planner)
                             : repair_ways(task, network, planner);
    rejoin_ways(joints, network, planner);
    link_parted_ways(task, joints, network, planner);
    network.store(task.settlement());
  } else {
    resettle_castles(task, network);
  }
  std::function<bool(glm::dvec2)> redrawn;
  if (kind == StrokeKind::reroll) {
    redrawn = [&](glm::dvec2 place) { return task.zone().distance_at(place) < 0; };
    redraw_castles(task);
  }
  repair_villages(task, redrawn);
  repair_farmland(task, redrawn);
}

void change_biome(RevisionTask& task) {
  impose_biome(task);
  const auto is_inside = [&](glm::dvec2 place) { return task.zone().distance_at(place) < 0; };
  if (is_arable(task.revision)) return repair_farmland(task, is_inside);
  remove_fields(
      task, [&](const Parcel& parcel) { return std::ranges::any_of(parcel.outline, is_inside); });
}

void remove_stretch(RevisionTask& task, WayNetwork& network, WayPoint middle) {
  constexpr double verge = 8;  // metres
  const auto [first, last] =
      stretch_between_junctions(network, middle, site_bounds(task.recipe, task.revision.points[0]));
  const NetworkWay way = network.ways[middle.way];
  const std::span stretch = std::span(way.points).subspan(first, last + 1 - first);
  if (first == last || !task.open_zone({{on_map(stretch), way.width / 2}})) return;
  task.disturb(stretch, way.width / 2 + verge);
  network.cut(middle.way, first, last);
  network.store(task.settlement());
}

/// Removes the castle, village, lake or stretch of road at the revision's point.
void remove_place(RevisionTask& task, bool is_preview) {
  constexpr double way_reach = 30;  // metres
  constexpr double on_the_way = 1;  // metres: a point this near means the way, also in a village
  const glm::dvec2 place = task.revision.points[0];
  WayNetwork network(task.settlement());
  if (const auto castle = castle_near(task.settlement(), place))
    return remove_castle(task, *castle);
  if (const auto village = village_near(task.settlement(), place)) {
    const bool is_middle =
        glm::distance(on_map(task.settlement().villages[*village].position), place) < way_reach;
    if (is_middle || !network.nearest(place, on_the_way)) return remove_village(task, *village);
  }
  for (const Lake& lake : task.terrain().lakes) {
    if (!encloses(lake.outline, place)) continue;
    const Box bounds = site_bounds(task.recipe, place);
    if (!std::ranges::all_of(lake.outline,
                             [&](glm::dvec2 point) { return bounds.contains(point); }))
      return task.remark("finds a lake that is too large to remove. Draw a plain over it.");
    task.open_zone({{lake.outline, 0, true}});
    remove_lake(task, lake);
    return repair_settlement(task);
  }
  if (const auto point = network.nearest(place, way_reach))
    return remove_stretch(task, network, *point);
  if (!is_preview) task.remark("finds no village, castle, lake or road there.");
}

/// Levels a plain for a village of this many houses at the revision's point, and returns it.
Footprint level_site(const RevisionTask& task, int houses) {
  constexpr int corners = 12;
  constexpr double plot_side = 14;     // metres of the radius, for each square root of the houses
  constexpr double reach_share = 0.7;  // so that the plain's zone lies within the village's
  const double radius = plot_side * std::sqrt(houses);
  Stroke plain{.kind = StrokeKind::plain,
               .heights = {task.recipe.map.floor},
               .is_revision = true,
               .reach = reach_share * task.revision.reach};
  for (int i = 0; i < corners; ++i) {
    plain.points.push_back(task.revision.points[0] + direction(double(i) / corners) * radius);
    plain.heights[0] += task.terrain().height.at(plain.points.back()) / corners;
  }
  RevisionTask levelling{task.recipe, plain, task.unrevised, task.country, task.job};
  if (!levelling.open_zone(footprint_of(plain))) return {};
  revise_land(levelling);
  repair_settlement(levelling);
  replant(levelling);
  return footprint_of(plain);
}

/// Builds a village. One that is pinned or moved must keep its size, so its site is levelled if it
/// has too few plots.
void build_village_in_full(RevisionTask& task) {
  constexpr double least_share = 0.8;  // of its houses
  const Settlement before = task.settlement();
  const auto count_buildings = [](const RevisionTask& done) {
    const Village* village = village_built_by(done);
    return village != nullptr ? int(village->buildings.size()) : 0;
  };
  place_village(task);
  const Village* first = village_built_by(task);
  const int houses = first != nullptr       ? first->houses
                     : task.revision.pinned ? task.revision.houses
                                            : 0;
  if (count_buildings(task) >= least_share * houses) return;
  if (task.revision.pinned || task.revision.from) {
    Country country = task.country;
    country.settlement = before;
    RevisionTask again{task.recipe, task.revision, task.unrevised, country, task.job};
    again.levelled = level_site(again, houses);
    place_village(again);
    if (count_buildings(again) > count_buildings(task)) {
      task.country = std::move(country);
      task.adopt_changes(std::move(again));
      task.remark("has levelled its site, which had too few plots.");
    }
  }
  if (const int built = count_buildings(task); built > 0 && built < least_share * houses)
    task.remark(fmt::format("has room for only {} of its {} houses.", built, houses));
}

void apply(RevisionTask& task, bool is_preview) {
  const Stroke& revision = task.revision;
  const StrokeKind kind = revision.kind;
  const bool builds =
      kind == StrokeKind::village || kind == StrokeKind::castle || kind == StrokeKind::road;
  if (revision.hidden || (is_preview && (builds || revision.pinned))) return;
  if (!revision_bounds(task.recipe, revision).overlaps(task.terrain().lattice.box())) {
    if (!revision_bounds(task.recipe, revision).overlaps(task.recipe.map.limits()))
      task.remark("lies off the map.");
    return;
  }
  if (revision.pinned && holds_pin(task)) return;
  if (kind == StrokeKind::village) return build_village_in_full(task);
  if (kind == StrokeKind::castle) return place_castle(task);
  if (kind == StrokeKind::remove) return remove_place(task, is_preview);
  if (!task.open_zone(footprint_of(revision))) return task.remark("lies off the map.");
  if (task.zone().usable_reach() == 0)
    task.remark_short_reach("has too short a reach to blend into the land around it.",
                            3 * task.zone().guard());

  if (kind == StrokeKind::biome) {
    change_biome(task);
  } else {
    if (kind != StrokeKind::road) revise_land(task);
    check_heights(task);
    check_outline(task);
    repair_settlement(task);
  }
  if (kind == StrokeKind::biome || kind == StrokeKind::reroll) redraw_forests(task);
}

}  // namespace

void apply_revision(const Recipe& recipe, const Stroke& revision, const GroundSource& unrevised,
                    bool is_preview, Country& country, Job& job) {
  job.check();
  const Period period = recipe.map.period();
  const Stroke own = on_the_map(revision, period);
  const LayerCounts layers{country.terrain.streams.size(), country.climate.imposed.size()};
  if (period.any()) fold_country(country, period, bounds_of(own.points).centre());
  RevisionTask task{recipe, own, unrevised, country, job};
  apply(task, is_preview);
  replant(task);
  if (period.any()) unfold_country(task, layers);
  country.outcomes.push_back(std::make_shared<const RevisionOutcome>(std::move(task.outcome)));
}

}  // namespace comarca
