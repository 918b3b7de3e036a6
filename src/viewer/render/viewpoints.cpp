#include "viewer/render/viewpoints.h"
#include <glm/trigonometric.hpp>
#include <numbers>
#include "viewer/render/light/sunlight.h"

namespace comarca {
namespace {

constexpr double default_yaw = 0.36;       // radians
constexpr double top_down_pitch = 1.5707;  // radians; just short of straight down
// Share of the map's diagonal; as in shaders/terrain/wall.vert.
constexpr double slab_depth = 0.035;

/// Sets the camera's distance so that the whole map, tested on a 9 x 9 grid, is in the picture. A
/// `margin` above 1 leaves room round it.
void fit_map(Camera& camera, const World& world, double aspect, double margin) {
  const Box box = world.patch.ground->lattice.box();
  const HeightAt surface = surface_of(world);
  const double spread = std::tan(camera.fov / 2) / margin;
  camera.distance = 0;
  for (int i = 0; i < 81; ++i) {
    const glm::dvec2 place = box.low + box.size() * glm::dvec2(i % 9, i / 9) / 8.0;
    for (const double height : {surface(place), -slab_depth * glm::length(box.size())}) {
      const glm::dvec3 point = at_height(place, height) - camera.target;
      const double needed = std::max(std::abs(glm::dot(point, camera.right())) / aspect,
                                     std::abs(glm::dot(point, camera.up()))) /
                            spread;
      camera.distance = std::max(camera.distance, needed - glm::dot(point, camera.forward()));
    }
  }
}

/// How unobstructed a line of sight is by ground and forest, from 0 to 1. The samples are densest
/// near `from`, so obstacles there count most.
double visibility(const World& world, glm::dvec3 from, glm::dvec3 to) {
  constexpr int steps = 40;
  constexpr double canopy_height = 20;         // metres
  constexpr double ground_transmission = 0.7;  // of each sample that is underground
  constexpr double canopy_opacity = 0.35;      // of each sample in a closed forest
  const HeightAt surface = surface_of(world);
  double clear = 1;
  for (int i = 0; i < steps; ++i) {
    const glm::dvec3 point = blend(from, to, square(double(i) / steps));
    const double above = point.y - surface(on_map(point));
    if (above < 0) clear *= ground_transmission;
    if (above < canopy_height)
      clear *= 1 - canopy_opacity * world.region.woods->canopy.at(on_map(point));
  }
  return clear;
}

glm::dvec3 highest_point(const SampledGround& ground) {
  const int cell = int(std::ranges::max_element(ground.height) - ground.height.begin());
  return at_height(ground.lattice.at_index(cell), double(ground.height[cell]));
}

/// A score that is higher when the view toward `subject` has the map's centre and summit behind it,
/// rather than the map's edge.
double backdrop_score(const World& world, glm::dvec3 from, glm::dvec3 subject) {
  const glm::dvec2 inward = on_map(highest_point(*world.patch.ground)) +
                            world.patch.ground->lattice.box().centre() - 2.0 * on_map(from);
  return 1.3 + glm::dot(glm::normalize(on_map(subject - from)), inward) / (glm::length(inward) + 1);
}

template <class Score>
glm::dvec3 best_of(const std::vector<glm::dvec3>& places, Score score) {
  return std::ranges::max(places, {}, score);
}

/// A score of at least 1 that grows with the fields and houses near `place`.
double settlement_score(const World& world, glm::dvec2 place) {
  constexpr double reach = 420;  // metres
  constexpr double parcel_weight = 0.02;
  constexpr double village_weight = 0.4;  // times the square root of its houses
  double score = 1;
  for (const Parcel& parcel : world.region.settlement->parcels)
    score += glm::distance(parcel.outline[0], place) < reach ? parcel_weight : 0;
  for (const Village& village : world.region.settlement->villages) {
    score += village_weight * std::sqrt(village.houses) *
             smoothstep(reach, reach / 4, glm::distance(on_map(village.position), place));
  }
  return score;
}

/// Looks at a castle near the map's centre with settled land round it. Of 16 directions, it prefers
/// an unobstructed one that shows the gate and the sunlit side.
Camera castle_view(const World& world) {
  constexpr double eye_distance = 4.6;           // castle radii, horizontally
  constexpr double eye_rise = 1.15;              // castle radii
  constexpr double background_distance = 380.0;  // metres behind the castle
  const std::vector<Castle>& castles = world.region.settlement->castles;
  const SampledGround& ground = *world.patch.ground;
  const glm::dvec2 centre = ground.lattice.box().centre();
  const Castle castle =
      castles.empty()
          ? Castle{{highest_point(ground), ground.lattice.box().size().x / 20}, {0, 1}, 0}
          : std::ranges::min(castles, {}, [&](const Castle& one) {
              return (glm::distance(on_map(one.position), centre) + 1000) /
                     square(settlement_score(world, on_map(one.position)));
            });
  const glm::dvec3 subject = castle.position + glm::dvec3(0, 0.45 * castle.radius, 0);
  const glm::dvec2 sunward = on_map(sun_direction({}));
  std::vector<glm::dvec3> places(16);
  for (int i = 0; i < 16; ++i) {
    places[i] = subject + at_height(direction(i / 16.0) * eye_distance, eye_rise) * castle.radius;
  }
  Camera camera;
  camera.look_from(
      best_of(places,
              [&](glm::dvec3 from) {
                const glm::dvec2 side = glm::normalize(on_map(from - subject));
                return visibility(world, from, subject) * backdrop_score(world, from, subject) *
                       settlement_score(world, on_map(subject) - side * background_distance) *
                       (2.5 + glm::dot(side, castle.gate)) * (1.4 + glm::dot(side, sunward));
              }),
      subject);
  return camera;
}

/// A first-person camera at `eye` that looks toward `subject`.
Camera first_person_camera(glm::dvec3 eye, glm::dvec3 subject) {
  Camera camera{.fov = 0.95};
  camera.look_from(eye, subject);
  camera.target = eye;
  camera.distance = 0;
  return camera;
}

/// A walker's view toward a castle, from its road if that has one. Without a castle, it is toward
/// the summit.
Camera ground_view(const World& world) {
  constexpr double sun_range = 2000;   // metres within which a hill may hide the sun
  constexpr double shade_share = 0.3;  // what a place in the shade counts for, beside the sun's 1
  const SampledGround& ground = *world.patch.ground;
  const Settlement& settlement = *world.region.settlement;
  const Box box = ground.lattice.box();
  const HeightAt surface = surface_of(world);
  const glm::dvec3 summit = highest_point(ground);
  struct Sight {
    glm::dvec3 from;
    glm::dvec3 to;
    double score;
  };
  Sight best{summit + glm::dvec3(0, eye_height, 1), summit + glm::dvec3(0, eye_height, 0), -1};
  // Scores the view from `place` to `subject`, which is best from `ideal` metres away.
  const auto consider = [&](glm::dvec2 place, glm::dvec3 subject, double ideal, double bonus) {
    const glm::dvec3 from = at_height(place, surface(place) + eye_height);
    const double away = glm::distance(place, on_map(subject)) / ideal;
    if (away < 0.3 || away > 3 || !box.contains(place) || !box.contains(on_map(subject))) return;
    const glm::dvec2 inward = glm::normalize(box.centre() + on_map(summit) - 2.0 * place + 0.01);
    const double facing = 1.5 + glm::dot(glm::normalize(on_map(subject) - place), inward);
    const double light =
        shade_share + visibility(world, from, from + sun_range * glm::dvec3(sun_direction({})));
    const double score =
        bonus * facing * light * visibility(world, from, subject) * std::min(away, 1 / away);
    if (score > best.score) best = {from, subject, score};
  };
  for (const Road& road : settlement.roads) {
    const Path path = on_map(road.own());
    for (int i = 0; i < std::ssize(path); i += 3) {
      for (const Castle& castle : settlement.castles) {
        const double along =
            glm::dot(heading_at(path, i), glm::normalize(on_map(castle.position) - path[i] + 0.01));
        consider(path[i], castle.position + glm::dvec3(0, 0.25 * castle.radius, 0),
                 5 * castle.radius, 1 + 8 * square(along));
      }
    }
  }
  const auto consider_off_road = [&](glm::dvec2 place, glm::dvec3 subject, double ideal,
                                     double bonus) {
    const glm::ivec2 cell = ground.lattice.nearest(place);
    if (ground.water_depth(cell.x, cell.y) <= 0)
      consider(place, subject, ideal, bonus / (0.3 + glm::length(ground.gradient(cell.x, cell.y))));
  };
  // These win only where woods or hills hide the castles from their roads.
  for (const Castle& castle : settlement.castles) {
    for (int i = 0; i < 16; ++i)
      consider_off_road(on_map(castle.position) + direction(i / 16.0) * (2.5 * castle.radius),
                        castle.position + glm::dvec3(0, 0.25 * castle.radius, 0), 5 * castle.radius,
                        0.3);
  }
  const bool has_no_castle = best.score < 0;
  for (int i = 0; i < 400 && has_no_castle; ++i)
    consider_off_road(box.low + box.size() * (glm::dvec2(i % 20, i / 20) + 0.5) / 20.0, summit,
                      0.45 * box.size().x, 1);
  Camera camera = first_person_camera(best.from, best.to);
  camera.pitch = std::max(camera.pitch + 0.08, -0.25);
  return camera;
}

/// Scores the view down a street. Lengths are metres. Houses that line the street add to the score,
/// and a church at its end adds much; buildings that crowd the walker or block the view subtract.
double street_score(const Village& village, glm::dvec2 place, glm::dvec2 heading) {
  double score = 0;
  for (const Building& building : village.buildings) {
    const glm::dvec2 offset = on_map(building.position) - place;
    const double ahead = glm::dot(offset, heading);
    const double aside = std::abs(cross(offset, heading));
    const bool is_church = building.kind == Building::Kind::church;
    if (is_church && ahead > 45 && ahead < 120 && aside < 0.15 * ahead) score += 9;
    if (ahead > 6 && ahead < 70 && aside < 14)
      score += building.kind == Building::Kind::house ? 1.6 - ahead / 60 : -1;
    if (ahead > -4 && ahead < 12 &&
        signed_distance(building.footprint(), place + heading * 4.0) < 3.8)
      score -= 2;
    const auto blocks = [&](double metres) {
      return encloses(building.footprint(), place + heading * metres);
    };
    if (ahead < 60 && aside < 15 &&
        std::ranges::any_of(std::array{8.0, 14.0, 20.0, 26.0, 32.0, 38.0}, blocks))
      score -= 6;
  }
  return score;
}

/// A walker's view down the best street of the largest village or, in an endless world, of a large
/// village near the centre of the view.
Camera village_view(const World& world) {
  const Settlement& settlement = *world.region.settlement;
  const auto rank = [&](const Village& village) {
    constexpr double near = 500;  // metres
    const double away =
        glm::distance(on_map(village.position), world.patch.ground->lattice.box().centre());
    return double(village.buildings.size()) / (world.is_streamed ? 1 + away / near : 1);
  };
  if (settlement.villages.empty()) return ground_view(world);
  const Village& village = *std::ranges::max_element(settlement.villages, {}, rank);
  const glm::dvec2 sunward = glm::normalize(on_map(sun_direction({})));
  std::tuple<double, glm::dvec2, glm::dvec2> best(-1e9, on_map(village.position), {1, 0});
  const auto walk = [&](const Path& path) {
    constexpr int look_ahead = 6;  // points
    for (int i = 0; i < std::ssize(path); ++i) {
      if (glm::distance(path[i], on_map(village.position)) > village.radius()) continue;
      for (const int ahead : {i - look_ahead, i + look_ahead}) {
        if (ahead < 0 || ahead >= std::ssize(path)) continue;
        const glm::dvec2 heading = glm::normalize(path[ahead] - path[i]);
        const double score =
            street_score(village, path[i], heading) - 5 * glm::dot(heading, sunward);
        if (score > std::get<0>(best)) best = {score, path[i], heading};
      }
    }
  };
  for (const Lane& lane : settlement.lanes) walk(on_map(lane.points));
  for (const Road& road : settlement.roads) walk(on_map(road.own()));
  const HeightAt surface = surface_of(world);
  const auto [score, place, heading] = best;
  const glm::dvec2 ahead = place + heading * 40.0;
  return first_person_camera(at_height(place, surface(place) + eye_height),
                             at_height(ahead, surface(ahead) + 2.5 * eye_height));
}

/// An aerial view of an endless world: over the centre of the recipe's map or, if the finest view
/// is far from there, over the centre of that view.
Camera aerial_view(const World& world, bool from_above) {
  const MapParams& map = world.region.recipe.map;
  const Box near = world.patch.ground->lattice.box();
  const bool at_home = near.grown(-near.size().x / 4).contains(map.box().centre());
  const glm::dvec2 place = at_home ? map.box().centre() : near.centre();
  const double height = surface_of(world)(place) + 0.4 * map.relief + 0.04 * map.side();
  if (from_above) return {at_height(place, height), map.side(), 0, top_down_pitch, 0.7};
  return {at_height(place, height), 0, default_yaw, 0.24, 0.8};
}

}  // namespace

HeightAt surface_of(const World& world) {
  return [&world](glm::dvec2 place) {
    place = world.period().wrapped(place);
    const SampledGround& ground = world.ground_at(place);
    return ground.height_at(place) +
           std::max(bilinear(ground.water_depth, ground.lattice.cell_of(place)), 0.0F);
  };
}

void keep_in_the_open(Camera& camera, const World& world) {
  if (!world.detailed().region.rock_sites->is_in_passage(camera.eye()))
    camera.stay_above(surface_of(world), eye_height);
}

Camera frame_mouth(const Passage& passage) {
  const Station& outermost = passage.corridors.front().front();
  const glm::dvec3 eye(0, eye_height, 0);
  return first_person_camera(outermost.floor + eye, passage.mouth().floor + eye);
}

Focus focus_of(const World& world, const Camera& camera) {
  constexpr double ahead_altitudes = 2;
  constexpr double least_ahead = 40;  // metres
  // The world's own patch is asked, so that the answer does not depend on the closer views.
  const glm::dvec2 below = world.period().wrapped(on_map(camera.eye()));
  const World& land = world.surroundings.empty() || world.box().contains(below)
                          ? world
                          : world.surroundings.front();
  const double altitude = std::max(camera.eye().y - land.patch.ground->height_at(below), 0.0);
  const glm::dvec2 place =
      on_map(camera.eye() + camera.forward() * std::max(ahead_altitudes * altitude, least_ahead));
  return {world.period().wrapped(place), altitude};
}

Camera frame_view(const World& world, Viewpoint viewpoint, double aspect) {
  const Box box = world.patch.ground->lattice.box();
  const double relief = world.region.recipe.map.relief;
  const double wideness = smoothstep(0.6, 1.15, aspect);
  Camera camera;
  if (world.is_streamed && viewpoint <= Viewpoint::top)
    return aerial_view(world, viewpoint == Viewpoint::top);
  switch (viewpoint) {
    case Viewpoint::overview:
      // The wide angle shows both the near corner and the horizon. A portrait picture is filled
      // better by a steeper pitch.
      camera = {at_height(box.centre(), 0.0), 0, blend(0.0, 0.2, wideness),
                blend(1.15, 0.4, wideness), 0.8};
      camera.target -= at_height(on_map(camera.forward()), 0.0) * (0.06 * wideness * box.size().y);
      fit_map(camera, world, aspect, 1.03);
      break;
    case Viewpoint::top:
      camera = {at_height(box.centre(), 0.3 * relief), 0, 0, top_down_pitch, 0.3};
      fit_map(camera, world, aspect, 1.02);
      break;
    case Viewpoint::ground: camera = ground_view(world); break;
    case Viewpoint::castle: camera = castle_view(world); break;
    case Viewpoint::village: camera = village_view(world); break;
  }
  camera.stay_above(surface_of(world), eye_height);
  return camera;
}

Camera frame_place(const World& world, Viewpoint viewpoint, glm::dvec2 place, double distance) {
  const bool is_usual = viewpoint == Viewpoint::overview && !world.is_streamed;
  Camera camera =
      is_usual ? Camera{{}, 0, default_yaw, 0.5, 0.62} : frame_view(world, viewpoint, 1);
  camera.target = at_height(place, surface_of(world)(place));
  camera.distance = distance;
  camera.stay_above(surface_of(world), eye_height);
  return camera;
}

std::vector<Camera> orbit_from(const World& world, Camera start, int count) {
  std::vector<Camera> cameras(count);
  // The first pass finds a pitch that clears the land everywhere.
  for (int pass = 0; pass < 2; ++pass) {
    for (int i = 0; i < count; ++i) {
      cameras[i] = start;
      cameras[i].yaw += 2 * std::numbers::pi * i / count;
      keep_in_the_open(cameras[i], world);
      start.pitch = cameras[i].pitch;
    }
  }
  return cameras;
}

Camera camera_of(const Bookmark& bookmark, double floor) {
  return {at_height(bookmark.at, bookmark.height - floor), bookmark.distance,
          -glm::radians(bookmark.bearing), glm::radians(bookmark.pitch),
          glm::radians(bookmark.field_of_view)};
}

Bookmark bookmark_of(const Camera& camera, std::string name, double floor) {
  const auto rounded = [](auto value) { return glm::round(value * 100.0) / 100.0; };
  return {std::move(name),
          rounded(on_map(camera.target)),
          rounded(camera.target.y + floor),
          rounded(camera.distance),
          rounded(glm::mod(-glm::degrees(camera.yaw), 360.0)),
          rounded(glm::degrees(camera.pitch)),
          rounded(glm::degrees(camera.fov))};
}

}  // namespace comarca
