// A cave opens where a steep face rises from ground that can be walked on. Its corridors are random
// walks that turn away from the surface and from each other.
#include "populate/rock/caves.h"

#include "core/pipeline/key.h"

namespace comarca {
namespace {

constexpr double cave_step = 5;            // metres between stations
constexpr double steepest_approach = 0.6;  // rise over run
constexpr double widest_shift = 10;        // metres from a candidate to its mouth
constexpr double mouth_flare = 1.3;        // the mouth is wider than the passage
constexpr double cave_freeboard = 0.8;     // metres over the sea

std::optional<Candidate> judge_mouth(const DrainedTerrain& terrain, glm::dvec2 place) {
  constexpr double face_run = 16;  // metres
  constexpr double hill_run = 50;
  constexpr float least_face = 0.3F;  // rise over run
  constexpr float least_hill = 16;    // metres
  constexpr float sea_bonus = 0.35F;
  const Field& height = terrain.height;
  const float here = height.at(place);
  const glm::dvec2 rise(
      height.at(place + glm::dvec2(face_run, 0)) - height.at(place - glm::dvec2(face_run, 0)),
      height.at(place + glm::dvec2(0, face_run)) - height.at(place - glm::dvec2(0, face_run)));
  if (glm::length(rise) < least_face * face_run ||
      here < terrain.still_water_at(place) + 2 * cave_freeboard)
    return {};
  const glm::dvec2 inward = glm::normalize(rise);
  const float face = (height.at(place + inward * face_run) - here) / float(face_run);
  const auto grade_to = [&](double run) {
    return std::abs(here - height.at(place - inward * run)) / float(run);
  };
  const float approach = std::max(grade_to(face_run), grade_to(2 * face_run));
  const float hill = height.at(place + inward * hill_run) - here;
  if (face < least_face || approach > 0.7 * steepest_approach || hill < least_hill) return {};
  const bool faces_sea = height.at(place - inward * (hill_run * 0.7)) < terrain.sea_level;
  return Candidate{place, inward,
                   std::min(face, 1.3F) - 1.5F * approach +
                       0.5F * std::min(hill / float(hill_run), 1.0F) + (faces_sea ? sea_bonus : 0)};
}

class CaveDigger {
 public:
  CaveDigger(const CaveParams& params, const DrainedTerrain& terrain, const Station& mouth,
             Hash seed)
      : params_(params), terrain_(terrain), mouth_(mouth), random_(seed) {}

  /// The corridors from the mouth on, or none if the hill has too little room.
  std::vector<Corridor> dig(glm::dvec2 inward) {
    constexpr int least_stations = 8;
    constexpr int branch_tries = 8;
    constexpr int most_branches = 3;
    const int steps = int(params_.length / cave_step);
    add_corridor(mouth_, turns_of(inward), steps);
    const int stations = int(corridors_.front().size());
    if (stations < std::min(least_stations, steps)) return {};
    for (int i = 0; i < branch_tries && std::ssize(corridors_) <= most_branches; ++i) {
      const int fork = 4 + random_.below(stations - 5);
      const Corridor& main = corridors_.front();
      const double side = random_.chance(0.5F) ? 0.22 : -0.22;
      Station start = main[fork];
      start.width = params_.width;
      add_corridor(start, turns_of(on_map(main[fork + 1].floor - main[fork].floor)) + side,
                   steps / 2);
      if (corridors_.back().size() < least_stations - 2) corridors_.pop_back();
    }
    for (std::size_t i = 0; i < corridors_.size(); ++i) {
      widen(i, corridors_[i].size() - 2);
      if (i == 0) widen(i, corridors_[i].size() / 2);
    }
    return std::move(corridors_);
  }

 private:
  /// Whether a station has enough rock over and round it. It may be near stations that are only a
  /// short way off.
  bool has_room(const Station& station, std::size_t corridor, std::size_t index) const {
    constexpr double full_cover = 7;  // metres
    constexpr double least_wall = 5;
    const glm::dvec2 place = on_map(station.floor);
    const double cover = std::min(full_cover, 0.3 * station.depth - 10);
    if (glm::distance(place, on_map(mouth_.floor)) + station.width / 2 + passage_margin >
        widest_site - widest_shift)
      return false;
    for (int i = 0; i < 4; ++i) {
      if (terrain_.height.at(place + direction(i / 4.0) * (station.width / 2)) <
          station.floor.y + station.height() + cover)
        return false;
    }
    for (std::size_t g = 0; g < corridors_.size(); ++g) {
      for (const Station& other : corridors_[g]) {
        const double room = (station.width + other.width) / 2 + least_wall;
        // The way between two corridors leads through a fork.
        const double fork = corridors_[std::max(g, corridor)].front().depth;
        const double way = g == corridor
                               ? std::abs(station.depth - other.depth)
                               : std::abs(station.depth - fork) + std::abs(other.depth - fork);
        const bool is_sibling = g != corridor && g > 0 && corridor > 0 && index > 0;
        if ((is_sibling || way > 1.7 * room) && glm::distance(place, on_map(other.floor)) < room)
          return false;
      }
    }
    return true;
  }

  void add_corridor(const Station& start, double heading, int steps) {
    constexpr std::array swerves{0.0, 0.06, -0.06, 0.12, -0.12};  // turns
    constexpr int level_steps = 2;                                // at a mouth or a fork
    constexpr Range grades{-0.16, 0.05};
    corridors_.push_back({start});
    double bend = 0;
    for (int step = 0; step < steps; ++step) {
      const Station last = corridors_.back().back();
      const bool is_level = step < level_steps;
      bend = is_level ? 0 : 0.5 * bend + random_.between(-0.065, 0.065);
      const double fall = is_level ? 0 : cave_step * random_.between(grades.low, grades.high);
      const double floor = std::max(last.floor.y + fall,
                                    std::min(last.floor.y, terrain_.sea_level + cave_freeboard));
      const double width = params_.width * random_.between(0.75, 1.2);
      const auto next = [&](double swerve) {
        return Station{
            at_height(on_map(last.floor) + direction(heading + bend + swerve) * cave_step, floor),
            width, last.depth + cave_step};
      };
      const auto swerve = std::ranges::find_if(swerves, [&](double turns) {
        return has_room(next(turns), corridors_.size() - 1, step + 1);
      });
      if (swerve == swerves.end()) return;
      corridors_.back().push_back(next(*swerve));
      heading += bend + *swerve;
    }
  }

  /// Makes a chamber round a station, as wide as there is room for.
  void widen(std::size_t corridor, std::size_t middle) {
    constexpr double narrowing = 0.85;
    Corridor& stations = corridors_[corridor];
    Station chamber = stations[middle];
    chamber.width = params_.width * random_.between(2.6, 4);
    while (chamber.width > params_.width && !has_room(chamber, corridor, middle))
      chamber.width *= narrowing;
    for (std::size_t i = middle - 1; i <= middle + 1; ++i)
      stations[i].width = std::max(stations[i].width, chamber.width * (i == middle ? 1 : 0.72));
  }

  const CaveParams& params_;
  const DrainedTerrain& terrain_;
  Station mouth_;
  Random random_;
  std::vector<Corridor> corridors_;
};

/// Whether a person can walk up an approach with dry feet, and off all fields.
bool is_walkable(const Corridor& approach, const SampledGround& ground) {
  for (std::size_t i = 0; i < approach.size(); ++i) {
    const glm::dvec3 floor = approach[i].floor;
    const glm::ivec2 cell = ground.lattice.nearest(on_map(floor));
    if (ground.water_depth(cell.x, cell.y) > -cave_freeboard / 2 ||
        ground.crops(cell.x, cell.y).depth > 0)
      return false;
    if (approach[i].depth == 0 &&
        glm::length(ground.gradient(cell.x, cell.y)) > 1.2 * steepest_approach)
      return false;
    const glm::dvec3 step = floor - approach[std::max<std::size_t>(i, 1) - 1].floor;
    if (std::abs(step.y) > steepest_approach * glm::length(on_map(step))) return false;
  }
  return true;
}

/// Whether a brook runs over a mouth, where its water would hang in the air.
bool is_dripped_on(const Station& mouth, const SampledGround& ground) {
  bool is_wet = false;
  ground.lattice.for_each_in(
      Box{on_map(mouth.floor), on_map(mouth.floor)}.grown(mouth.width + 2), [&](int col, int row) {
        is_wet = is_wet ||
                 (ground.water_depth(col, row) > 0 && ground.height(col, row) > mouth.floor.y - 1);
      });
  return is_wet;
}

/// The cave whose mouth is at `place`, if it can be walked up to and the hill has room for it.
std::optional<Passage> cave_at(glm::dvec2 place, glm::dvec2 inward, const CaveParams& params,
                               const Prospect& land, const SampledGround& ground,
                               const Field& height) {
  constexpr double mouth_depth = 4;  // metres, under the rock that juts over it
  Station mouth{at_height(place, 0.0), params.width * mouth_flare, mouth_depth};
  Corridor approach = approach_to(mouth, -inward, height);
  // The floor runs level into the face, whose foot may lie a little before the mouth.
  mouth.floor.y = std::min<double>(height.at(place), approach.back().floor.y + 0.4);
  approach.push_back(mouth);
  if (!is_walkable(approach, ground) || is_dripped_on(mouth, ground)) return {};
  std::vector<Corridor> corridors =
      CaveDigger(params, land.terrain, mouth, key_of(land.seed, place)).dig(inward);
  if (corridors.empty()) return {};
  corridors.front().insert(corridors.front().begin(), approach.begin(), approach.end() - 1);
  return Passage{std::move(corridors)};
}

}  // namespace

std::vector<Passage> site_caves(const CaveParams& params, const Prospect& land) {
  constexpr double wild_reach = 30;     // metres
  constexpr double ground_spacing = 2;  // metres
  // The finished ground differs from the solver's, so places round each candidate are tried. In
  // metres.
  constexpr std::array inward_shifts{6.0, 3.0, 0.0, -3.0, -6.0};
  constexpr std::array sideways_shifts{0.0, 6.0, -6.0};
  std::vector<Passage> caves;
  const auto accept = [&](const Candidate& site) {
    if (!land.is_wild(site.place, wild_reach)) return false;
    const glm::dvec2 outer = site.place - site.facing * approach_length(params.width * mouth_flare);
    const SampledGround ground = land.sample(lattice_around(
        bounds_of({site.place, outer}).grown(widest_shift + params.width), ground_spacing));
    const Field height{ground.lattice, ground.height};
    for (const double inward : inward_shifts) {
      for (const double sideways : sideways_shifts) {
        std::optional<Passage> cave =
            cave_at(site.place + site.facing * inward + perpendicular(site.facing) * sideways,
                    site.facing, params, land, ground, height);
        if (!cave) continue;
        caves.push_back(std::move(*cave));
        return true;
      }
    }
    return false;
  };
  choose_places(
      land, "caves", params.count,
      [&](glm::dvec2 place) { return judge_mouth(land.terrain, place); }, accept);
  return caves;
}

}  // namespace comarca
