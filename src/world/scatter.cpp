#include "world/scatter.h"

#include "core/pipeline/job.h"
#include "world/sample/patch.h"

namespace comarca {
namespace {

double survey_spacing(const MapParams& map) {
  constexpr double most_cells = 1024;  // along the map, or a region
  return std::max(map.solve_lattice().spacing / 2, map.side() / most_cells);
}

/// The strokes that add or remove the objects of the rule called `name`, in the order of their
/// effect.
Strokes brushes_of(const Region& region, const std::string& name) {
  std::vector<Stroke> own;
  const Strokes pads = region.pads.shown(changes_objects);
  const Strokes edits = region.recipe.edits.shown(changes_objects);
  for (const Strokes* strokes : {&pads, &edits}) {
    for (int i = 0; i < strokes->size(); ++i) {
      if ((*strokes)[i].target.empty() || (*strokes)[i].target == name)
        own.push_back((*strokes)[i]);
    }
  }
  return Strokes(std::move(own));
}

Hash land_key(const Region& region, const Box& area) {
  return key_of(region.ground_source, region.settlement, region.woods, region.recipe.map.floor,
                area);
}

}  // namespace

double scatter_reach(const Recipe& recipe) {
  constexpr double step = 32;  // metres, so that a slider seldom changes the survey
  double reach = 0;
  for (const ScatterRule& rule : recipe.scatter) {
    const Scattering& how = rule.scattering;
    reach = std::max({reach, how.where.reach(), how.clearance * how.size.high});
  }
  return step *
         std::ceil((std::min(reach, farthest_feature) + 2 * survey_spacing(recipe.map)) / step);
}

SiteSurvey survey_sites(const Region& region, const Box& area, double reach, Job& job) {
  const Recipe& recipe = region.recipe;
  const Lattice lattice =
      lattice_around(area.grown(reach).clipped(recipe.map.limits()), survey_spacing(recipe.map))
          .grown(1);
  SiteSurvey survey{sample_ground(region, lattice, job),
                    region.woods ? resample(region.woods->canopy.values,
                                            region.woods->canopy.lattice, lattice, Filter::linear)
                                 : Grid<float>(lattice.cols, lattice.rows),
                    recipe.map.relief, recipe.map.floor, recipe.sea_level()};
  survey.index(region.terrain, region.settlement);
  return survey;
}

bool ObjectScatterer::has_surveyed(const Region& region, const Box& area) const {
  return survey_.key == key_of(land_key(region, area), scatter_reach(region.recipe));
}

ScatteredObjects ObjectScatterer::scatter(const Region& region, const Box& area, Job& job) {
  const Recipe& recipe = region.recipe;
  if (recipe.scatter.empty()) return {};
  const double reach = scatter_reach(recipe);
  const Hash land = land_key(region, area);
  const double land_area = recipe.map.tile().x * recipe.map.tile().y;
  ScatteredObjects all;
  for (const ScatterRule& rule : recipe.scatter) {
    job.check();
    const Hash seed = key_of(region.seed(), "scatter", rule.name, rule.scattering.seed);
    const Strokes brushes = brushes_of(region, rule.name);
    const Hash key = key_of(land, seed, rule.scattering, brushes);
    if (const auto same = std::ranges::find(last_, key, &Keyed<std::vector<Object>>::key);
        same != last_.end()) {
      all.push_back(*same);
      continue;
    }
    if (!has_surveyed(region, area)) {
      survey_ = {};
      survey_ =
          keyed(job.timed("scatter/survey", [&] { return survey_sites(region, area, reach, job); }),
                key_of(land, reach));
    }
    all.push_back(keyed(job.timed("scatter",
                                  [&] {
                                    return scatter_objects(rule.scattering, seed, land_area,
                                                           brushes, survey_, area);
                                  }),
                        key));
  }
  return last_ = all;
}

std::vector<std::vector<Object>> objects_on(const Region& region, const SampledGround& ground,
                                            Job& job) {
  const ScatteredObjects scattered = ObjectScatterer().scatter(region, ground.lattice.box(), job);
  std::vector<std::vector<Object>> standing(scattered.size());
  parallel_for(int(standing.size()), [&](int rule) {
    standing[rule] = stand_objects(region.recipe.scatter[rule].scattering, scattered[rule], ground);
  });
  return standing;
}

}  // namespace comarca
