#include "support/revision_checks.h"

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "analysis/gazetteer.h"
#include "core/geometry/shape_index.h"
#include "support/soundness.h"
#include "world/revise/ways/way_network.h"

namespace comarca {
namespace {

using PointSet = std::set<std::array<double, 3>>;

Path random_outline(glm::dvec2 middle, double radius, Random& random) {
  Path outline;
  const int corners = 5 + random.below(5);
  for (int i = 0; i < corners; ++i)
    outline.push_back(
        glm::round(middle + direction(double(i) / corners) * radius * random.between(0.7, 1.2)));
  return outline;
}

/// A place on dry land, on a river, on a way or in a village.
glm::dvec2 random_place(const World& world, Random& random) {
  const Box box = world.patch.ground->lattice.box();
  const Settlement& settlement = *world.region.settlement;
  const std::vector<River>& rivers = world.region.terrain->rivers;
  const auto any_of = [&](const auto& items) { return items[random.below(int(items.size()))]; };
  while (true) {
    glm::dvec2 place =
        box.low + box.size() * glm::dvec2{random.between(0, 1), random.between(0, 1)};
    const int choice = random.below(6);
    if (choice < 2 && !rivers.empty()) place = on_map(any_of(any_of(rivers).points));
    if (choice == 2 && !settlement.roads.empty())
      place = on_map(any_of(any_of(settlement.roads).points));
    if (choice == 3 && !settlement.villages.empty())
      place = on_map(any_of(settlement.villages).position);
    if (box.contains(place) &&
        world.patch.ground->height_at(place) > world.region.terrain->sea_level)
      return place;
  }
}

/// A line from a point of `course` to one further on, by way of a place beside them.
Path random_detour(const std::vector<glm::dvec3>& course, Random& random) {
  const int span = std::min(int(course.size()) - 1, 40 + random.below(60));
  const int first = random.below(int(course.size()) - span);
  const glm::dvec2 from = on_map(course[first]);
  const glm::dvec2 to = on_map(course[first + span]);
  return {from, (from + to) / 2.0 + perpendicular(to - from) * random.between(-0.5, 0.5), to};
}

/// The places of those villages or castles that are in view. Moving any other shows nothing.
template <class Site>
Path places_in_view(const std::vector<Site>& sites, const World& world) {
  Path places;
  for (const Site& site : sites) {
    if (world.patch.ground->lattice.box().contains(on_map(site.position)))
      places.push_back(on_map(site.position));
  }
  return places;
}

PointSet points_of_ways(const Settlement& settlement) {
  PointSet points;
  for (const NetworkWay& way : WayNetwork(settlement).ways) {
    for (const glm::dvec3 point : way.points) points.insert({point.x, point.y, point.z});
  }
  return points;
}

/// The footprint of a village, castle or removal: what was built in one world and not in the other.
void add_site_footprint(const World& one, const World& other, glm::dvec2 place,
                        ShapeIndex& footprint) {
  const Settlement& settlement = *one.region.settlement;
  const PointSet others = points_of_ways(*other.region.settlement);
  for (const auto& [x, y, z] : points_of_ways(settlement)) {
    if (!others.contains({x, y, z}))
      footprint.add_line(std::array{glm::dvec3(x, y, z), glm::dvec3(x, y, z)}, 4);
  }
  for (const Village& village : settlement.villages) {
    if (std::ranges::count(other.region.settlement->villages, village.position,
                           &Village::position) > 0)
      continue;
    for (const Building& building : village.buildings) footprint.add_polygon(building.footprint());
    for (const Parcel& parcel : settlement.parcels) {
      if (parcel.owner == village.seed) footprint.add_polygon(parcel.outline);
    }
  }
  for (const Castle& castle : settlement.castles) {
    if (std::ranges::count(other.region.settlement->castles, castle.position, &Castle::position) ==
        0)
      footprint.add_line(std::array{castle.position, castle.position}, castle.radius);
  }
  for (const Lake& lake : one.region.terrain->lakes) {
    if (encloses(lake.outline, place)) footprint.add_polygon(lake.outline);
  }
}

/// Points that stand for all that is listed of a world, by what they are.
std::map<std::string, PointSet> listed_points(const World& world) {
  std::map<std::string, PointSet> lists{{"way", points_of_ways(*world.region.settlement)}};
  const auto add = [&](const std::string& list, glm::dvec3 point) {
    lists[list].insert({point.x, point.y, point.z});
  };
  for (const River& river : world.region.terrain->rivers) {
    for (std::size_t i = 0; i < river.points.size(); ++i) {
      add("river", river.points[i]);
      add("river width", at_height(on_map(river.points[i]), river.widths[i]));
    }
  }
  for (const Tree& tree : *world.patch.trees) {
    add("tree", tree.position);
    add("tree's look",
        at_height(on_map(tree.position), double(tree.species) + tree.height_scale + tree.rotation));
  }
  const Settlement& settlement = *world.region.settlement;
  for (const Village& village : settlement.villages) {
    for (const Building& building : village.buildings) add("building", building.position);
  }
  for (const Castle& castle : settlement.castles) add("castle", castle.position);
  for (const Bridge& bridge : settlement.bridges) add("bridge", bridge.deck.front());
  for (const Parcel& parcel : settlement.parcels) {
    for (const glm::dvec2 corner : parcel.outline)
      add("field", at_height(corner, double(parcel.crop)));
  }
  for (const PlaceName& place : name_places(world.region).places) {
    if (place.kind == PlaceKind::village || place.kind == PlaceKind::castle)
      add("name", at_height(place.at, double(unit(key_of(place.name)))));
  }
  return lists;
}

/// The number of parts that the roads and lanes in view fall into.
int count_way_networks(const World& world) {
  const WayNetwork network(*world.region.settlement);
  const std::vector<int> parts =
      network.parts_joined_by(network.joints_in(world.region.recipe.map.limits().grown(1)));
  const Box shown = world.patch.ground->lattice.box();
  std::set<int> found;
  for (std::size_t way = 0; way < parts.size(); ++way) {
    if (bounds_of(on_map(network.ways[way].points)).overlaps(shown)) found.insert(parts[way]);
  }
  return int(found.size());
}

}  // namespace

Stroke random_revision(StrokeKind kind, const World& world, Random& random) {
  using enum StrokeKind;
  const MapParams& map = world.region.recipe.map;
  const Settlement& settlement = *world.region.settlement;
  const glm::dvec2 place = random_place(world, random);
  const double ground = map.floor + world.patch.ground->height_at(place);
  const glm::dvec2 along = direction(random.between(0, 1)) * random.between(100, 300);
  Stroke revision{kind, {place}};
  revision.is_revision = true;
  revision.reach = random.chance(0.7F) ? default_reach : std::round(random.between(150, 500));
  const StrokeInfo& info = info_of(kind);
  if (info.shape == Shape::outline)
    revision.points = random_outline(place, random.between(50, 200), random);
  if (info.shape == Shape::line || (info.shape == Shape::points && random.chance(0.6F)))
    revision.points = {place - along, place + perpendicular(along) * random.between(-0.3, 0.3),
                       place + along};
  if (info.has_width) revision.width = random.between(120, 450);
  if (kind == ridge || kind == volcano)
    revision.heights = {std::min(ground + random.between(20, 130), map.floor + 0.95 * map.relief)};
  if (kind == valley) revision.heights = {ground - random.between(5, 40)};
  if (kind == plain || kind == lake || kind == flatten)
    revision.heights = {ground + random.between(-8, 4)};
  if (kind == raise || kind == lower) revision.heights = {random.between(2, 25)};
  if (kind == shift) revision.by = along / 2.0;
  if (kind == reroll) revision.seed = random.below(100);
  if (kind == biome) revision.target = biome_names[random.below(int(biome_names.size()))];
  const auto any_of = [&](const auto& items) { return items[random.below(int(items.size()))]; };
  if (random.chance(0.5F)) {
    const Path sites = kind == village ? places_in_view(settlement.villages, world)
                                       : places_in_view(settlement.castles, world);
    if ((kind == village || kind == castle) && !sites.empty()) revision.from = any_of(sites);
    if (kind == river && !world.region.terrain->rivers.empty())
      revision.points = random_detour(any_of(world.region.terrain->rivers).points, random);
    if (kind == road && !settlement.roads.empty())
      revision.points = random_detour(any_of(settlement.roads).points, random);
    if (kind == remove && !world.region.terrain->lakes.empty())
      revision.points = {centroid_of(any_of(world.region.terrain->lakes).outline)};
  }
  if (revision.from) revision.points = {*revision.from + along};
  return revision;
}

std::vector<std::string> changes_outside_zone(const World& before, const World& after) {
  const Strokes& revisions = after.region.recipe.revisions;
  const Stroke& revision = revisions[revisions.size() - 1];
  ShapeIndex site;
  if (is_site(revision.kind)) {
    add_site_footprint(before, after, revision.points[0], site);
    add_site_footprint(after, before, revision.points[0], site);
  }
  const auto is_outside = [&](glm::dvec2 place) {
    return is_site(revision.kind)
               ? !site.any_within(place, revision.reach)
               : revision.nearest(place).distance > revision.width / 2 + revision.reach;
  };
  std::map<std::string, glm::dvec2> changes;
  const SampledGround& old = *before.patch.ground;
  const SampledGround& now = *after.patch.ground;
  for (int i = 0; i < old.height.size(); ++i) {
    const char* what = old.height[i] != now.height[i] ? "height"
                       : std::max(old.water_depth[i], 0.0F) != std::max(now.water_depth[i], 0.0F)
                           ? "water"
                       : (*before.patch.weights)[i] != (*after.patch.weights)[i] ? "weights"
                       : old.crops[i].crop() != now.crops[i].crop()              ? "crop"
                                                                                 : nullptr;
    if (what != nullptr && is_outside(old.lattice.at_index(i)))
      changes.emplace(what, old.lattice.at_index(i));
  }
  std::map<std::string, PointSet> old_lists = listed_points(before);
  std::map<std::string, PointSet> new_lists = listed_points(after);
  for (const auto& list : old_lists) new_lists.try_emplace(list.first);
  for (const auto& [list, points] : new_lists) {
    std::vector<std::array<double, 3>> differing;
    std::ranges::set_symmetric_difference(points, old_lists[list], std::back_inserter(differing));
    for (const auto& [x, y, z] : differing) {
      if (is_outside({x, z}) && old.lattice.box().contains({x, z}))
        changes.emplace(list, glm::dvec2(x, z));
    }
  }
  std::vector<std::string> found;
  found.reserve(changes.size());
  for (const auto& [what, place] : changes)
    found.push_back(fmt::format("{} at {:.0f},{:.0f}", what, place.x, place.y));
  return found;
}

std::vector<std::string> new_faults(const World& before, const World& after) {
  constexpr double same_place = 30;  // metres
  const std::vector<Fault> known = find_faults(level_of(before));
  std::vector<std::string> found;
  for (const Fault& fault : find_faults(level_of(after))) {
    const auto is_same = [&](const Fault& old) {
      return old.kind == fault.kind && glm::distance(old.place, fault.place) < same_place;
    };
    if (std::ranges::none_of(known, is_same))
      found.push_back((std::ostringstream() << fault).str());
  }
  const Strokes& revisions = after.region.recipe.revisions;
  const StrokeKind kind = revisions[revisions.size() - 1].kind;
  // A new road may stand alone, and a stretch may be removed from the middle of one.
  const int allowed = kind == StrokeKind::road || is_site(kind) ? 1 : 0;
  if (const int more = count_way_networks(after) - count_way_networks(before); more > allowed)
    found.push_back(fmt::format("ways fall into {} more parts", more));
  return found;
}

}  // namespace comarca
