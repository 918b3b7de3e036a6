#include "world/scatter.h"

#include "core/pipeline/job.h"

namespace comarca {
namespace {

/// The strokes that add or remove the objects of the rule called `name`, in the order of their
/// effect.
Strokes brushes_of(const Region& region, const std::string& name) {
  std::vector<Stroke> own;
  const Strokes pads = region.pads.shown(changes_objects);
  const Strokes edits = region.recipe.shown_edits(changes_objects);
  for (const Strokes* strokes : {&pads, &edits}) {
    for (int i = 0; i < strokes->size(); ++i) {
      if ((*strokes)[i].target.empty() || (*strokes)[i].target == name)
        own.push_back((*strokes)[i]);
    }
  }
  return Strokes(std::move(own));
}

}  // namespace

ScatteredObjects ObjectScatterer::scatter(const Region& region, const Box& area, Job& job) {
  const Recipe& recipe = region.recipe;
  if (recipe.scatter.empty()) return {};
  const Hash land =
      key_of(Surveyor::key_of_land(region, area), Surveyor::key_of_rock(region, area));
  const double land_area = recipe.map.tile().x * recipe.map.tile().y;
  ScatteredObjects all;
  for (const ScatterRule& rule : recipe.scatter) {
    job.check();
    const Seed seed(key_of(region.seed().hash, "scatter", rule.name, rule.scattering.seed),
                    recipe.map.period());
    const Strokes brushes = brushes_of(region, rule.name);
    const Hash key = key_of(land, seed, rule.scattering, brushes);
    if (const auto same = std::ranges::find(last_, key, &Keyed<std::vector<Object>>::key);
        same != last_.end()) {
      all.push_back(*same);
      continue;
    }
    const RockLayout& rock = surveyor.rock(region, area, job);
    const SiteSurvey& survey = surveyor.survey(region, area, job);
    std::vector<Object> objects = job.timed("scatter", [&] {
      return scatter_objects(rule.scattering, seed, land_area, brushes, survey, area);
    });
    std::erase_if(objects,
                  [&](const Object& object) { return rock.covers(on_map(object.position)); });
    all.push_back(keyed(std::move(objects), key));
  }
  return last_ = all;
}

std::vector<std::vector<Object>> ObjectScatterer::objects_on(const Region& region,
                                                             const SampledGround& ground,
                                                             Job& job) {
  const ScatteredObjects scattered = scatter(region, ground.lattice.box(), job);
  std::vector<std::vector<Object>> standing(scattered.size());
  parallel_for(int(standing.size()), [&](int rule) {
    standing[rule] = stand_objects(region.recipe.scatter[rule].scattering, scattered[rule], ground);
  });
  return standing;
}

}  // namespace comarca
