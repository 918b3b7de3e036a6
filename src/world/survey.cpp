#include "world/survey.h"

#include "core/pipeline/job.h"
#include "world/sample/patch.h"

namespace comarca {

double survey_spacing(const MapParams& map) {
  constexpr double most_cells = 1024;  // along the map, or a region
  return std::max(map.solve_lattice().spacing / 2, map.side() / most_cells);
}

double survey_reach(const Recipe& recipe) {
  constexpr double step = 32;  // metres, so that a slider seldom changes the survey
  double reach = 0;
  for (const ScatterRule& rule : recipe.scatter) {
    const Scattering& how = rule.scattering;
    reach = std::max({reach, how.where.reach(), how.clearance * how.size.high});
  }
  reach = std::max(std::min(reach, farthest_feature), rock_reach(recipe));
  return step * std::ceil((reach + 2 * survey_spacing(recipe.map)) / step);
}

SiteSurvey survey_sites(const Region& region, const Box& area, double reach, Job& job) {
  const Recipe& recipe = region.recipe;
  const Lattice lattice =
      lattice_around(area.grown(reach).clipped(recipe.map.wraps() ? recipe.map.with_margin()
                                                                  : recipe.map.limits()),
                     survey_spacing(recipe.map))
          .grown(1);
  SiteSurvey survey{sample_ground(region, lattice, job),
                    region.woods ? resample(region.woods->canopy.values,
                                            region.woods->canopy.lattice, lattice, Filter::linear)
                                 : Grid<float>(lattice.cols, lattice.rows),
                    recipe.map.relief, recipe.map.floor, recipe.sea_level()};
  survey.index(region.terrain, region.settlement);
  return survey;
}

Hash Surveyor::key_of_land(const Region& region, const Box& area) {
  return key_of(region.ground_source, region.settlement, region.woods, region.recipe.map.floor,
                area);
}

Hash Surveyor::key_of_rock(const Region& region, const Box& area) {
  return has_rock(region.recipe)
             ? key_of(key_of_land(region, area), region.recipe.rock, region.rock_sites)
             : 0;
}

bool Surveyor::has_surveyed(const Region& region, const Box& area) const {
  return survey_.key == key_of(key_of_land(region, area), survey_reach(region.recipe));
}

const Keyed<SiteSurvey>& Surveyor::survey(const Region& region, const Box& area, Job& job) {
  if (has_surveyed(region, area)) return survey_;
  const double reach = survey_reach(region.recipe);
  survey_ = {};
  return survey_ = keyed(
             job.timed("scatter/survey", [&] { return survey_sites(region, area, reach, job); }),
             key_of(key_of_land(region, area), reach));
}

const Keyed<RockLayout>& Surveyor::rock(const Region& region, const Box& area, Job& job) {
  const Hash key = key_of_rock(region, area);
  if (rock_ && rock_.key == key) return rock_;
  if (!has_rock(region.recipe)) return rock_ = keyed(RockLayout(), key);
  const SiteSurvey& ground = survey(region, area, job);
  return rock_ = keyed(job.timed("rock/layout", [&] { return lay_out_rock(region, ground, area); }),
                       key);
}

}  // namespace comarca
