#include "populate/settlement/villages/lanes.h"

#include <algorithm>

#include "noise/noise.h"
#include "terrain/hydrology/drainage.h"

namespace comarca {
namespace {

// In metres.
constexpr double lane_width = 3.2;
constexpr double farm_lane_width = 2.6;
constexpr double lane_abutment = 4;
constexpr double lane_clearance = 1.5;
constexpr double widest_ford = 6.8;
constexpr double widest_timber_span = 26;

}  // namespace

CrossingRules lane_crossings(const ShapeIndex& rivers) {
  return {rivers, lane_abutment, lane_clearance, widest_ford};
}

Bridge in_timber_if_short(Bridge bridge) {
  const bool is_short = glm::distance(bridge.deck.front(), bridge.deck.back()) < widest_timber_span;
  if (bridge.kind == Bridge::Kind::arched && is_short) bridge.kind = Bridge::Kind::timber;
  return bridge;
}

LaneBuilder::LaneBuilder(VillageContext& context, const Settlement& settlement,
                         const Sampler& ground, RouteMap map, Hash seed)
    : context_(context),
      map_(std::move(map)),
      realigner_(context.terrain, ground, map_.lattice.spacing),
      guide_{Mask(map_.lattice.cols, map_.lattice.rows)} {
  constexpr double bend_cells = 13;        // the wavelength of the noise that makes lanes wind
  constexpr float max_travel_cost = 1.6F;  // for each cell of length, where the noise is high
  guide_.travel_cost =
      map_grids([](float noise) { return max_travel_cost * smoothstep(-0.15F, 0.35F, noise); },
                sample_fbm(bend_cells * map_.lattice.spacing, 2, mix(seed, "going"), map_.lattice));
  for (const Castle& castle : settlement.castles) {
    const glm::dvec2 middle = on_map(castle.position);
    const double reach = castle_glacis_radii * castle.radius;
    map_.lattice.for_each_in(Box{middle, middle}.grown(reach), [&](int col, int row) {
      if (glm::distance(map_.lattice.at(col, row), middle) < reach)
        map_.passage(col, row) = RouteMap::blocked;
    });
  }
  for (const Road& road : settlement.roads) add_to_network(road.own());
  for (const Lane& lane : settlement.lanes) add_to_network(lane.points);
}

int LaneBuilder::cell_at(glm::dvec2 place) const {
  const glm::ivec2 cell = map_.lattice.nearest(place);
  return map_.height.index(cell.x, cell.y);
}

/// Makes the cells of a road or lane cheap to follow, and records where new lanes may join it.
void LaneBuilder::add_to_network(std::span<const glm::dvec3> points) {
  constexpr double highest_bank = 2.5;  // metres of cut or fill that a lane can still join across
  for (const glm::dvec3 point : points) {
    if (!map_.lattice.box().grown(map_.lattice.spacing).contains(on_map(point))) continue;
    const int cell = cell_at(on_map(point));
    if (map_.passage[cell] == RouteMap::blocked) continue;
    guide_.worn[cell] = 1;
    if (junctions_.contains(cell) ||
        std::abs(point.y - context_.height(on_map(point))) > highest_bank ||
        !context_.is_dry(on_map(point), 3 * lane_abutment))
      continue;
    junctions_[cell] = point;
  }
}

std::optional<glm::dvec3> LaneBuilder::junction_near(int cell) const {
  if (junctions_.contains(cell)) return junctions_.at(cell);
  for (const glm::ivec2 side : neighbours) {
    const auto found = junctions_.find(cell + side.y * map_.lattice.cols + side.x);
    if (found != junctions_.end()) return found->second;
  }
  return {};
}

/// Grades a route of cells and adds it as a lane. Returns false if it is too steep.
bool LaneBuilder::build(std::span<const int> route, glm::dvec3 from, glm::dvec3 to, Paving paving) {
  Path course;
  for (const int cell : route) course.push_back(map_.lattice.at_index(cell));
  const CrossingRules rules = lane_crossings(context_.rivers);
  std::optional<Stretch> stretch =
      grade_road(course, from, to, map_, context_.terrain, context_.terrain.height, &rules);
  if (!stretch) return false;
  realigner_.realign(*stretch, {map_, &rules, context_.ways, context_.built});
  const double width = paving == Paving::earth ? farm_lane_width : lane_width;
  for (Bridge& bridge : stretch->bridges) {
    bridge.width = width;
    bridges.push_back(in_timber_if_short(std::move(bridge)));
  }
  add_to_network(stretch->points);
  context_.add({std::move(stretch->points), width, paving});
  return true;
}

bool LaneBuilder::connect(const Village& village) {
  const int home = cell_at(on_map(village.position));
  bool joined =
      junctions_.empty() || context_.ways.nearest(on_map(village.position), 0).has_value();
  const float usual_grade = map_.max_grade;
  for (const float grade_factor : {1.0F, 1.1F, 1.6F, 3.0F}) {
    if (joined) break;
    map_.max_grade = grade_factor * usual_grade;
    Mask goals(map_.lattice.cols, map_.lattice.rows);
    for (const auto& junction : junctions_) goals[junction.first] = 1;
    const std::vector<int> route =
        find_route(map_, {home}, goals, grade_factor == 1 ? &guide_ : nullptr);
    joined = !route.empty() &&
             build(route, village.position, junctions_.at(route.back()),
                   village.form == Village::Form::farm ? Paving::earth : Paving::gravel);
  }
  map_.max_grade = usual_grade;
  if (joined) {
    junctions_[home] = village.position;
    guide_.worn[home] = 1;
  }
  return joined;
}

/// Builds a lane along each part of the route that crosses new ground between two junctions.
void LaneBuilder::build_missing(const std::vector<int>& route, Paving paving) {
  constexpr int least_cells = 7;  // a shorter link is not worth a lane
  // The share of a link's cells that must be away from the network.
  constexpr double least_new_share = 0.7;
  std::vector<std::pair<int, glm::dvec3>> stops;
  for (int step = 0; step < std::ssize(route); ++step) {
    const auto junction = guide_.worn[route[step]] != 0 ? junction_near(route[step]) : std::nullopt;
    if (junction) stops.emplace_back(step, *junction);
  }
  for (std::size_t stop = 1; stop < stops.size(); ++stop) {
    const std::span stretch(&route[stops[stop - 1].first], &route[stops[stop].first] + 1);
    const auto is_new = [&](int cell) { return guide_.worn[cell] == 0 && !junction_near(cell); };
    const double length = glm::distance(stops[stop - 1].second, stops[stop].second);
    if (double(std::ranges::count_if(stretch, is_new)) > least_new_share * double(stretch.size()) &&
        length > least_cells * map_.lattice.spacing)
      build(stretch, stops[stop - 1].second, stops[stop].second, paving);
  }
}

void LaneBuilder::link_neighbours(const std::vector<Village>& villages, Job& job) {
  std::vector<std::pair<const Village*, const Village*>> pairs;
  for (const Village& from : villages) {
    for (const Village& to : std::span(villages.data(), &from)) {
      const glm::dvec2 middle = on_map(from.position + to.position) / 2.0;
      const double radius = glm::distance(on_map(from.position), middle);
      const auto lies_between = [&](const Village& other) {
        return glm::distance(on_map(other.position), middle) < 0.999 * radius;
      };
      if (std::ranges::none_of(villages, lies_between)) pairs.emplace_back(&from, &to);
    }
  }
  std::vector<std::vector<int>> routes(pairs.size());
  parallel_for(int(pairs.size()), [&](int i) {
    job.check();
    const glm::dvec2 end = on_map(pairs[i].second->position);
    Mask goal(map_.lattice.cols, map_.lattice.rows);
    goal[cell_at(end)] = 1;
    routes[i] = find_route(map_, {cell_at(on_map(pairs[i].first->position))}, goal, &guide_,
                           map_.lattice.nearest(end));
  });
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const bool to_farm =
        pairs[i].first->form == Village::Form::farm || pairs[i].second->form == Village::Form::farm;
    build_missing(routes[i], to_farm ? Paving::earth : Paving::gravel);
  }
}

}  // namespace comarca
