#include "export/kit/start.h"

#include <algorithm>

#include "terrain/water/rivers.h"

namespace comarca {
namespace {

/// The part of the land that is clear of its edges.
Box inner_of(const Lattice& lattice) { return lattice.box().grown(-2 * lattice.spacing); }

template <class Site>
std::optional<glm::dvec2> first_inside(const std::vector<Site>& sites, const Box& area) {
  for (const Site& site : sites) {
    if (area.contains(on_map(site.position))) return on_map(site.position);
  }
  return std::nullopt;
}

/// The landmark that the player faces: the first village in `area`, else the first castle, else the
/// centre.
glm::dvec2 landmark_in(const Settlement& settlement, const Box& area) {
  return first_inside(settlement.villages, area)
      .value_or(first_inside(settlement.castles, area).value_or(area.centre()));
}

/// As `landmark_in`, but solves an endless world one region at a time, in the order in which a
/// window lists their sites.
glm::dvec2 endless_landmark_in(const ExportFolder& out, const Box& area) {
  const Recipe& recipe = out.recipe;
  const bool has_villages = recipe.villages.any();
  if (!has_villages && recipe.castles.count == 0 && recipe.castles.placed.empty())
    return area.centre();
  const double side = recipe.map.side();
  const glm::ivec2 first = glm::round(area.low / side);  // the origin is the middle of a region
  const glm::ivec2 last = glm::round(area.high / side);
  std::optional<glm::dvec2> castle;
  for (int row = first.y; row <= last.y; ++row) {
    for (int col = first.x; col <= last.x; ++col) {
      const glm::dvec2 middle = glm::dvec2(col, row) * side;
      const Region region = out.solve(Box{middle, middle}.grown(1), Effort::bare);
      if (const auto village = first_inside(region.settlement->villages, area)) return *village;
      if (!castle) castle = first_inside(region.settlement->castles, area);
      if (castle && !has_villages) return *castle;
    }
  }
  return castle.value_or(area.centre());
}

bool is_dry_and_gentle(const Region& region, const Lattice& lattice, glm::dvec2 place, Job& job) {
  constexpr float steepest = 0.4F;  // rise over run
  const glm::ivec2 cell = lattice.nearest(place);
  const SampledGround ground =
      sample_ground(region, lattice.part(cell.x, cell.y, 1, 1).grown(1), job);
  return ground.water_depth(1, 1) <= dry_depth && glm::length(ground.gradient(1, 1)) < steepest;
}

/// The best spawn point within `searched` from which to walk toward `landmark`.
Start start_toward(glm::dvec2 landmark, const Box& searched, const Region& region,
                   const Lattice& lattice, Job& job) {
  // Costs are in metres.
  constexpr double approach = 110;  // the best distance from the landmark
  constexpr double lane_cost = 300;
  constexpr double open_ground_cost = 1e6;
  constexpr int ground_tries = 41;  // along each side
  constexpr glm::dvec2 north{0, -1};
  struct Candidate {
    Start start;
    double cost;
  };
  std::vector<Candidate> candidates;
  const auto consider = [&](glm::dvec2 place, glm::dvec2 heading, double cost) {
    if (!searched.contains(place)) return;
    const double ahead = glm::dot(heading, glm::normalize(landmark - place + 0.01));
    candidates.push_back({{place, ahead < 0 ? -heading : heading},
                          cost + std::abs(glm::distance(place, landmark) - approach) +
                              approach * (1 - std::abs(ahead))});
  };
  const auto walk = [&](const Path& path, double cost) {
    for (int i = 0; i < std::ssize(path); ++i) consider(path[i], heading_at(path, i), cost);
  };
  for (const Road& road : region.settlement->roads) walk(on_map(road.own()), 0);
  for (const Lane& lane : region.settlement->lanes) walk(on_map(lane.points), lane_cost);
  const Lattice tries = lattice_over(inner_of(lattice), ground_tries);
  tries.for_each_in(
      searched, [&](int col, int row) { consider(tries.at(col, row), north, open_ground_cost); });

  std::ranges::stable_sort(candidates, {}, &Candidate::cost);
  for (const Candidate& candidate : candidates) {
    if (is_dry_and_gentle(region, lattice, candidate.start.place, job)) return candidate.start;
  }
  return candidates.empty() ? Start{landmark, north} : candidates.front().start;
}

}  // namespace

Start find_spawn_point(const Region& region, const Lattice& lattice, Job& job) {
  const Box inner = inner_of(lattice);
  return start_toward(landmark_in(*region.settlement, inner), inner, region, lattice, job);
}

Start find_spawn_point_of_all_tiles(const ExportFolder& tile, const Lattice& whole) {
  constexpr double search_reach = 0.25;  // region widths from the landmark
  const auto solve = [&](const Box& area) {
    return tile.solve(area.grown(2 * whole.spacing), Effort::bare);
  };
  const Box inner = inner_of(whole);
  if (!tile.recipe.map.endless) return find_spawn_point(solve(inner), whole, tile.job);
  const glm::dvec2 landmark = endless_landmark_in(tile, inner);
  const Box searched =
      Box{landmark, landmark}.grown(search_reach * tile.recipe.map.side()).clipped(inner);
  return start_toward(landmark, searched, solve(searched), whole, tile.job);
}

}  // namespace comarca
