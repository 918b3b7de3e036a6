#include "populate/settlement/villages/streets.h"

#include <algorithm>

namespace comarca {
namespace {

// In metres.
constexpr double street_step = 4;
constexpr double street_width = 3.6;
constexpr double track_width = 2.4;
constexpr double shortest_street = 30;
constexpr double block_depth = 34;  // between two streets that run side by side
constexpr double street_riverside = 9;

constexpr double steepest_street = 0.22;  // rise over run
// Metres of cut or fill that a new street can branch from.
constexpr int max_branch_bank = 2;

/// Where a street starts, and how it should grow.
struct StreetPlan {
  glm::dvec2 start;
  glm::dvec2 heading;
  double length;              ///< metres, at most
  double contour_weight = 1;  ///< how strongly it turns to follow the contour
  double width = street_width;
};

glm::dvec2 turned(glm::dvec2 heading, double turns) {
  const glm::dvec2 turn = direction(turns);
  return glm::normalize(heading * turn.x + perpendicular(heading) * turn.y);
}

/// Grows a street's centreline until it reaches its length, an obstacle or another street.
Path trace_street(const StreetPlan& plan, const VillageContext& context, Random& random) {
  constexpr double sharpest_turn = 0.016;    // turns in one step
  constexpr double joining_reach = 15;       // metres
  constexpr double least_join_cosine = 0.6;  // another street is joined only if it lies ahead
  // Steering, in turns for each step.
  constexpr double bend_persistence = 0.9;  // the share of the random bend that is kept
  constexpr double bend_jitter = 0.0022;
  constexpr double contour_gain = 0.8;    // toward the contour
  constexpr double heading_gain = 0.004;  // back toward the planned heading
  Path path{plan.start};
  glm::dvec2 heading = plan.heading;
  double bend = 0;
  for (int step = 1; step * street_step < plan.length; ++step) {
    const glm::dvec2 here = path.back();
    const glm::dvec2 uphill = context.gradient(here);
    const double climb = glm::dot(uphill, heading);
    const double to_contour = -climb * glm::dot(uphill, perpendicular(heading));
    bend = bend_persistence * bend + random.between(-bend_jitter, bend_jitter);
    const double turn = bend + contour_gain * plan.contour_weight * to_contour +
                        heading_gain * cross(heading, plan.heading);
    if (step > 2) heading = turned(heading, std::clamp(turn, -sharpest_turn, sharpest_turn));
    const glm::dvec2 next = here + heading * street_step;
    if (std::abs(climb) > steepest_street || !context.is_dry(next, street_riverside) ||
        !context.is_firm(next) || context.built.nearest(next, plan.width))
      break;
    const double walked = step * street_step;
    if (const auto way = context.ways.nearest(next, std::min(joining_reach, 0.6 * walked - 4));
        way && step > 2) {
      const glm::dvec2 across = on_map(way->point) - here;
      const bool meets =
          glm::dot(across, heading) > least_join_cosine * glm::length(across) &&
          std::abs(way->point.y - context.height(here)) < steepest_street * glm::length(across) &&
          context.is_dry(on_map(way->point), street_riverside);
      if (meets) path.push_back(on_map(way->point));
      break;
    }
    path.push_back(next);
  }
  return path;
}

/// Gives a centreline its heights, and adds it to the lanes.
void build_street(const Path& course, double width, Paving paving, VillageContext& context) {
  Lane lane{{}, width, paving};
  for (const glm::dvec2 place : respaced(course, street_step))
    lane.points.push_back(at_height(place, context.way_height(place)));
  relax(lane.points, 2);
  context.add(std::move(lane));
}

/// Traces a street, and builds it unless it is too short.
void grow_street(const StreetPlan& plan, VillageContext& context, Random& random) {
  const Path path = trace_street(plan, context, random);
  if (distances_along(path).back() < shortest_street) return;
  if (!context.ways.nearest(path.back(), 0)) context.dead_ends.push_back(context.lanes.size());
  build_street(path, plan.width, Paving::gravel, context);
}

/// Grows streets from the centre until `arms` of them leave it, each in the most open direction.
void add_arms(const Village& village, int arms, VillageContext& context, Random& random) {
  constexpr int spokes = 32;
  constexpr double probe = 30;  // metres from the centre at which each direction is tested
  constexpr double hill_contour_weight = 1.5;
  constexpr double usual_contour_weight = 0.7;
  constexpr int grade_penalty = 40;    // metres of room that a grade of 1 costs a direction
  constexpr double arm_length = 1.25;  // village radii
  const glm::dvec2 middle = on_map(village.position);
  const double contour_weight =
      village.form == Village::Form::hill ? hill_contour_weight : usual_contour_weight;
  std::array<bool, spokes> tried{};
  for (int attempt = 0; attempt < spokes / 3; ++attempt) {
    int taken = 0;
    int best = -1;
    double best_room = 0;
    const auto gap = [&](int spoke) {
      return context.ways.gap(middle + direction(double(spoke) / spokes) * probe, probe);
    };
    for (int spoke = 0; spoke < spokes; ++spoke) {
      taken += gap(spoke) < 2 && gap(spoke + 1) >= 2 ? 1 : 0;
      const double room =
          gap(spoke) - grade_penalty * std::abs(glm::dot(context.gradient(middle),
                                                         direction(double(spoke) / spokes)));
      if (!tried[spoke] && gap(spoke) > probe / 2 && room > best_room)
        std::tie(best, best_room) = std::pair(spoke, room);
    }
    if (taken >= arms || best < 0) return;
    tried[best] = tried[(best + 1) % spokes] = tried[(best + spokes - 1) % spokes] = true;
    grow_street(
        {middle, direction(double(best) / spokes), arm_length * village.radius(), contour_weight},
        context, random);
  }
}

/// Adds a ring street round a green or market square, if there is level room for one.
void add_green(Village& village, VillageContext& context, Random& random) {
  constexpr int corners = 20;
  constexpr double min_stretch = 1.1;  // length over width
  constexpr double max_stretch = 1.5;
  constexpr int market_radius = 17;         // metres
  constexpr int least_green_radius = 15;    // metres
  constexpr double houses_per_metre = 5.0;  // of a green's further radius
  const glm::dvec2 middle = on_map(village.position);
  const glm::dvec2 axis = direction(random.between(0, 1));
  const double stretch = random.between(min_stretch, max_stretch);
  for (const double scale : {1.0, 0.7}) {
    const double radius =
        scale * (village.is_town() ? market_radius
                                   : least_green_radius + village.houses / houses_per_metre);
    Path ring;
    for (int i = 0; i < corners; ++i) {
      const glm::dvec2 round = direction(double(i) / corners);
      const glm::dvec2 squarish = round / std::sqrt(std::max(std::abs(round.x), std::abs(round.y)));
      ring.push_back(middle +
                     (axis * (stretch * squarish.x) + perpendicular(axis) * squarish.y) * radius);
    }
    const auto suits = [&](glm::dvec2 place) {
      return context.is_dry(place, street_riverside) &&
             !context.built.nearest(place, street_width) &&
             glm::length(context.gradient(place)) < steepest_street;
    };
    if (!std::ranges::all_of(ring, suits)) continue;
    build_street(closed(ring), street_width, Paving::gravel, context);
    village.green = ring;
    return;
  }
}

/// Places a well on the green, and market stalls too in a town, clear of the streets.
void furnish_green(Village& village, VillageContext& context, Random& random) {
  constexpr int town_fixtures = 7;  // the well and six stalls
  constexpr int max_attempts = 120;
  const int wanted = village.is_town() ? town_fixtures : 1;
  const Box box = bounds_of(village.green);
  for (int attempt = 0, placed = 0; attempt < max_attempts && placed < wanted; ++attempt) {
    const glm::dvec2 place =
        box.low + box.size() * glm::dvec2{random.between(0, 1), random.between(0, 1)};
    const Path plot = oriented_box(place, {1.5, 1.5}, {1, 0});
    if (!encloses(village.green, place) || !context.is_free(plot, 2)) continue;
    context.built.add_polygon(plot);
    village.fixtures.push_back({placed++ == 0 ? Fixture::Kind::well : Fixture::Kind::stall,
                                at_height(place, context.way_height(place)), village.position});
  }
  context.built.add_polygon(village.green);
}

/// Adds a street down to the water, a jetty at its end, and for a harbour a quay along the shore.
void add_waterfront(Village& village, VillageContext& context, Random& random) {
  constexpr double jetty_length = 24;  // metres over the water
  constexpr double deck_height = 1.2;
  constexpr double lowest_landing = 0.55;  // metres above the water
  constexpr int shore_reach = 110;         // metres, besides half the village's radius
  constexpr int quay_setback = 4;          // points of the street, back from the beach
  constexpr int quay_contour_weight = 9;
  const glm::dvec2 middle = on_map(village.position);
  const std::optional<glm::dvec2> shore =
      context.shore_near(middle, shore_reach + village.radius() / 2);
  if (!shore) return;
  const glm::dvec2 seaward = glm::normalize(*shore - middle);
  Path street{middle};
  std::size_t inland = 1;  // points of the street before the beach
  for (glm::dvec2 next = middle + seaward * 2.0;
       context.freeboard(next) > lowest_landing &&
       !context.rivers.nearest(next, street_riverside) && context.bounds.contains(next);
       next += seaward * 2.0) {
    if (std::abs(glm::dot(context.gradient(next), seaward)) > 1.5 * steepest_street ||
        context.built.nearest(next, street_width))
      return;
    street.push_back(next);
    if (context.is_firm(next)) inland = street.size();
  }
  if (context.rivers.nearest(street.back(), street_riverside + 2) ||
      !context.bounds.contains(*shore + seaward * jetty_length))
    return;
  if (street.size() > 2) build_street(street, street_width, Paving::gravel, context);
  const double water = context.terrain.still_water_at(*shore);
  if (context.freeboard(street.back()) < 3 * deck_height &&
      glm::distance(street.back(), *shore) < 1.5 * jetty_length) {
    village.fixtures.push_back({Fixture::Kind::jetty,
                                at_height(street.back(), context.way_height(street.back())),
                                at_height(*shore + seaward * jetty_length, water)});
  }
  const glm::dvec2 quay = street[inland - std::min<std::size_t>(inland, quay_setback)];
  if (village.form != Village::Form::harbour) return;
  const glm::dvec2 along = perpendicular(glm::normalize(context.gradient(quay) - 0.02 * seaward));
  for (const double side : {1.0, -1.0})
    grow_street({quay, along * side, village.radius(), quay_contour_weight}, context, random);
}

/// Adds a watermill on a nearby river, with a track to its door, if there is a site for one.
void add_mill(Village& village, VillageContext& context, Random& random) {
  constexpr glm::dvec2 half_size(3.6, 4.6);
  constexpr double bank = 3.6;  // metres from the water to the wall
  constexpr double longest_track = 70;
  constexpr int shortest_track = 22;
  constexpr int search_reach = 150;  // metres beyond the village's radius
  constexpr int search_spacing = 20;
  constexpr double lowest_floor = 1.4;  // metres above the river
  constexpr double highest_floor = 4.5;
  for (const ShapeIndex::Nearest& way : way_points_near(
           context, on_map(village.position), village.radius() + search_reach, search_spacing)) {
    const auto river = context.rivers.nearest(on_map(way.point), longest_track);
    if (!river || river->gap < shortest_track) continue;
    const glm::dvec2 facing = glm::normalize(on_map(way.point - river->point));
    const glm::dvec2 centre = on_map(river->point) + facing * (river->radius + bank + half_size.x);
    const glm::dvec2 door = centre + facing * (half_size.x + 3);
    const double floor = std::max(context.way_height(door), river->point.y + lowest_floor);
    const Building mill{Building::Kind::mill, at_height(centre, floor + 0.2), facing, half_size, 2,
                        random.next()};
    const Path yard = oriented_box((door + on_map(way.point)) / 2.0,
                                   {glm::distance(door, on_map(way.point)) / 2, 2}, facing);
    if (floor > river->point.y + highest_floor ||
        std::abs(way.point.y - floor) > steepest_street * glm::distance(door, on_map(way.point)) ||
        !context.is_free(mill.footprint(), 2) || !context.built.is_clear_of(yard, 1))
      continue;
    build_street({on_map(way.point), door}, track_width, Paving::earth, context);
    context.built.add_polygon(mill.footprint());
    village.buildings.push_back(mill);
    village.fixtures.push_back(
        {Fixture::Kind::wheel, at_height(centre - facing * half_size.x, floor),
         river->point + at_height(facing * std::max(river->radius - 1.8, 0.0), 0.0)});
    return;
  }
}

/// Grows a street from each side of the ways within `reach`, wherever a block of houses fits.
void add_side_streets(const Village& village, double reach, VillageContext& context,
                      Random& random) {
  constexpr int branch_spacing = 9;         // metres between the points that are tried
  constexpr double heading_jitter = 0.03;   // turns
  constexpr double outer_radii = 1.1;       // of the village: streets grow about this far out
  constexpr int least_length = 45;          // metres
  constexpr double hill_side_weight = 2.5;  // how strongly they follow the contour
  constexpr double usual_side_weight = 0.8;
  constexpr double narrowing = 0.4;  // metres less wide than a main street
  const glm::dvec2 middle = on_map(village.position);
  const bool on_hill = village.form == Village::Form::hill;
  for (const ShapeIndex::Nearest& way : way_points_near(context, middle, reach, branch_spacing)) {
    const glm::dvec2 start = on_map(way.point);
    if (!context.is_dry(start, 2 * street_riverside) ||
        std::abs(way.point.y - context.height(start)) > max_branch_bank)
      continue;
    for (const double side : {1.0, -1.0}) {
      const glm::dvec2 heading = turned(perpendicular(way.heading) * side,
                                        random.between(-heading_jitter, heading_jitter));
      const glm::dvec2 ahead = start + heading * block_depth;
      if (context.ways.nearest(ahead, block_depth - 2 * street_width)) continue;
      const double length =
          std::max(outer_radii * village.radius() - glm::distance(ahead, middle), 0.0) +
          least_length;
      grow_street({start, heading, length, on_hill ? hill_side_weight : usual_side_weight,
                   street_width - narrowing},
                  context, random);
    }
  }
}

}  // namespace

std::vector<ShapeIndex::Nearest> way_points_near(const VillageContext& context, glm::dvec2 place,
                                                 double reach, double spacing) {
  std::vector<ShapeIndex::Nearest> points = context.ways.segments_within(place, reach);
  const auto stride = std::size_t(std::max(round_to_int(spacing / street_step), 1));
  for (std::size_t i = 0; i * stride < points.size(); ++i) points[i] = points[i * stride];
  points.resize((points.size() + stride - 1) / stride);
  std::ranges::stable_sort(points, {}, &ShapeIndex::Nearest::gap);
  return points;
}

void lay_out_streets(Village& village, VillageContext& context) {
  using enum Village::Form;
  constexpr int houses_per_round = 30;  // of side streets
  constexpr int round_head_start = 12;  // houses: the first round comes at 18
  constexpr int max_rounds = 3;
  constexpr double branching_radii = 0.8;  // of the village, within which side streets start
  Random random(mix(village.seed, "streets"));
  if (village.form != farm && village.form != hill) add_waterfront(village, context, random);
  add_arms(village, village.is_town() ? 4 : village.form == green ? 3 : 2, context, random);
  if (village.form == green || village.is_town()) add_green(village, context, random);
  if (!village.green.empty()) furnish_green(village, context, random);
  if (village.form == farm) return;
  add_mill(village, context, random);
  // Each round branches from the streets of the one before.
  const int rounds =
      village.form == street
          ? 0
          : std::min((village.houses + round_head_start) / houses_per_round, max_rounds);
  for (int round = 0; round < rounds; ++round)
    add_side_streets(village, branching_radii * village.radius(), context, random);
}

void trim_dead_ends(const Settlement& settlement, VillageContext& context) {
  constexpr double door_reach = 9;  // metres: a street is kept this near a door
  ShapeIndex served;
  for (const Village& village : settlement.villages) {
    for (const Building& building : village.buildings) {
      const glm::dvec3 door =
          building.position + at_height(building.facing * building.half_size.x, 0.0);
      served.add_line(std::array{door, door}, door_reach);
    }
  }
  std::vector<Lane>& lanes = context.lanes;
  // A street branches only from earlier ones, so trim the last first.
  for (std::size_t i = lanes.size(); i-- > 0;) {
    std::vector<glm::dvec3>& points = lanes[i].points;
    const bool is_dead_end = std::ranges::binary_search(context.dead_ends, i);
    while (is_dead_end && !points.empty() && !served.nearest(on_map(points.back()), 0))
      points.pop_back();
    if (points.size() < 2) continue;
    for (const glm::dvec3 end : {points.front(), points.back()})
      served.add_line(std::array{end, end}, street_step);
  }
  std::erase_if(lanes, [](const Lane& lane) { return lane.points.size() < 2; });
  context.dead_ends.clear();
  context.ways = index_ways(settlement);
  for (const Lane& lane : lanes) context.ways.add_line(lane.points, lane.width / 2);
}

void lay_out_tracks(const Village& village, VillageContext& context) {
  constexpr double track_spacing = 110;  // metres from a new track to any other road or lane
  constexpr int start_reach = 260;       // metres beyond the village's radius
  constexpr int start_spacing = 36;      // metres
  constexpr int min_length = 200;        // metres
  constexpr int max_length = 460;
  constexpr double track_contour_weight = 0.5;
  Random random(mix(village.seed, "tracks"));
  const glm::dvec2 middle = on_map(village.position);
  for (const ShapeIndex::Nearest& way :
       way_points_near(context, middle, village.radius() + start_reach, start_spacing)) {
    const glm::dvec2 start = on_map(way.point);
    const glm::dvec2 heading = perpendicular(way.heading) * (random.chance(0.5F) ? 1.0 : -1.0);
    const double length = random.between(min_length, max_length);
    if (!context.is_dry(start, 2 * street_riverside) ||
        std::abs(way.point.y - context.height(start)) > max_branch_bank ||
        context.ways.nearest(start + heading * (track_spacing + 12), track_spacing))
      continue;
    const Path path =
        trace_street({start, heading, length, track_contour_weight, track_width}, context, random);
    if (distances_along(path).back() > track_spacing)
      build_street(path, track_width, Paving::earth, context);
  }
}

std::vector<Lane> with_cobbles(const std::vector<Lane>& lanes,
                               const std::vector<Village>& villages) {
  std::vector<Lane> parts;
  for (const Lane& lane : lanes) {
    for (std::size_t i = 1; i < lane.points.size(); ++i) {
      const bool in_town = std::ranges::any_of(villages, [&](const Village& village) {
        return glm::distance(on_map(village.position), on_map(lane.points[i])) <
               village.paved_radius();
      });
      const Paving paving = in_town ? Paving::cobbles : lane.paving;
      if (i == 1 || parts.back().paving != paving)
        parts.push_back({{lane.points[i - 1]}, lane.width, paving});
      parts.back().points.push_back(lane.points[i]);
    }
  }
  return parts;
}

}  // namespace comarca
