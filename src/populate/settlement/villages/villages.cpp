#include "populate/settlement/villages/villages.h"

#include <fmt/format.h>

#include "populate/settlement/placing.h"
#include "populate/settlement/villages/burial.h"
#include "populate/settlement/villages/lanes.h"
#include "populate/settlement/villages/plots.h"
#include "populate/settlement/villages/siting.h"
#include "populate/settlement/villages/streets.h"

namespace comarca {
namespace {

/// The number of houses of a village, by the rank-size rule with an exponent of 1.25. From the
/// sixth on, every other village is a farm.
int houses_of(int rank, int largest, Hash seed) {
  constexpr int first_farm = 5;
  constexpr int least_houses = 8;
  constexpr int least_houses_spread = 14;  // at random, added to that
  const Hash draw = mix(seed, rank);
  if (rank >= first_farm && rank % 2 == 1) return 1 + int(draw % 2);
  const double by_rank = largest / ((rank + 1) * std::sqrt(std::sqrt(rank + 1)));
  return std::min(std::max(round_to_int(by_rank), least_houses + int(draw % least_houses_spread)),
                  largest);
}

/// Sites the hand-placed villages and then the generated ones, and joins each to the network.
void site_villages(const VillageParams& params, Hash seed, const Domain& domain,
                   const VillageSiteFinder& survey, LaneBuilder& lanes, Settlement& settlement,
                   Job& job) {
  // The spacing, as a share of the side of the square that each village would have to itself.
  constexpr double spacing_share = 0.85;
  std::vector<Village>& villages = settlement.villages;
  const auto next_size = [&] { return houses_of(int(villages.size()), params.houses, seed); };
  for (const glm::dvec2 place : params.placed) {
    const auto site = nearest_where(place, params.leeway,
                                    [&](glm::dvec2 at) { return survey.has_room(at, villages); });
    if (!site) {
      settlement.notes.push_back(
          fmt::format("The village placed at {:.0f}, {:.0f} is {}, and was not built.", place.x,
                      place.y, survey.obstacle_at(place, villages)));
      continue;
    }
    villages.push_back(survey.found(*site, next_size(), seed));
    if (!lanes.connect(villages.back())) {
      settlement.notes.push_back(
          fmt::format("No lane can reach the village placed at {:.0f}, {:.0f}.", place.x, place.y));
    }
  }
  const glm::dvec2 size = domain.owned.size();
  const double apart =
      spacing_share * std::sqrt(size.x * size.y / double(params.count + villages.size() + 1));
  int sited = 0;
  if (params.siting == SitingMethod::local && params.count > 0) {
    for (const glm::dvec2 site : survey.local_sites()) {
      const auto overlaps = [&](const Village& other) {
        return glm::distance(on_map(other.position), site) - other.radius() < least_villages_apart;
      };
      if (sited == params.count) break;
      if (!survey.has_room(site, villages) || std::ranges::any_of(villages, overlaps)) continue;
      job.report("Founding villages", float(sited) / float(params.count));
      const Village village = survey.found(site, next_size(), seed);
      if (!lanes.connect(village)) continue;
      villages.push_back(village);
      ++sited;
    }
  }
  // If there are too few local maxima, the rest are ranked.
  for (; sited < params.count; ++sited) {
    job.report("Founding villages", float(sited) / float(params.count));
    const auto site = survey.best_site(next_size(), apart, villages);
    if (!site) break;
    const Village village = survey.found(*site, next_size(), seed);
    if (!lanes.connect(village)) break;
    villages.push_back(village);
  }
  if (sited < params.count) {
    settlement.shortfalls.push_back(fmt::format(
        "There is no gentle, dry site within reach of a lane for {} of the {} villages.",
        params.count - sited, params.count));
  }
}

void remove_empty_villages(Settlement& settlement) {
  const auto is_empty = [](const Village& village) { return village.buildings.empty(); };
  for (const Village& village : settlement.villages) {
    if (!is_empty(village)) continue;
    settlement.notes.push_back(fmt::format(
        "The village at {:.0f}, {:.0f} has no dry, level plot beside a lane, and was not built.",
        village.position.x, village.position.z));
  }
  std::erase_if(settlement.villages, is_empty);
}

}  // namespace

Params describe(VillageParams& p) {
  using enum Rank;
  return {
      {"count", "Sited by seed", &p.count,
       "How many to site, besides those placed by hand. They range from a town to lone farms.",
       main, within(0, most_villages), "", slider(0, 24)},
      {"houses", "Largest", &p.houses,
       "The houses of the first village. The second has about 40% of that, and the third 25%.",
       main, within(1, 400), "houses", slider(1, 200)},
      {"placed", "Placed by hand", list_of_places(&p.placed),
       "Villages at given places, the largest first. They come before the others.", more,
       within(0, most_villages), "villages"},
      {"leeway", "Leeway", &p.leeway,
       "How far a village that was placed by hand may move to find dry, gentle ground.", more,
       within(0, 1000), "m", slider(0, 300)},
      describe_siting(&p.siting),
  };
}

Box settled_area(const Domain& domain) {
  constexpr double least_margin = 6;  // metres
  const double blended = domain.owned.low.x - domain.kept.low.x;
  return domain.owned.grown(-std::max(blended, least_margin));
}

Settlement add_villages(const VillageParams& params, double max_grade, Hash seed,
                        const Domain& domain, const DrainedTerrain& terrain, const Sampler& ground,
                        const Climate& climate, Settlement settlement, Job& job) {
  seed = mix(seed, "villages");
  VillageContext context(terrain, settlement, settled_area(domain));
  LaneBuilder lanes(context, settlement, ground,
                    make_route_map(terrain, route_lattice(domain.owned, domain.spacing),
                                   lane_steepness * max_grade / 100),
                    seed);
  const VillageSiteFinder survey(context, climate, settlement, lanes.map(), lanes.worn(),
                                 params.siting);
  site_villages(params, seed, domain, survey, lanes, settlement, job);
  std::vector<Village>& villages = settlement.villages;
  lanes.link_neighbours(villages, job);
  for (Village& village : villages) lay_out_streets(village, context);
  job.check();
  for (Village& village : villages) build_plots(village, context);
  remove_empty_villages(settlement);
  trim_dead_ends(settlement, context);
  for (const Village& village : villages) lay_out_tracks(village, context);
  settlement.lanes = with_cobbles(context.lanes, villages);
  std::ranges::move(lanes.bridges, std::back_inserter(settlement.bridges));
  dig_out_buried(settlement, ground);
  return settlement;
}

}  // namespace comarca
