#include "world/endless/region_rules.h"

#include "terrain/base/valleys.h"
#include "terrain/sketch/sketched_rivers.h"
#include "world/endless/crossings.h"

namespace comarca {
namespace {

/// The planner refers to the pipeline's cache and job, so it is itself no result for the cache.
Lazy<TrunkPlanner> trunk_planner(const Recipe& recipe, const Lazy<BaseLand>& base,
                                 const Pipeline& pipeline) {
  const Lazy sketch = sketch_of(recipe, pipeline);
  const TrunkTask task{
      nullptr,           recipe.world_seed(), recipe.map.box(),         recipe.map.side(),
      recipe.map.relief, recipe.erosion,      recipe.effective_water(), nullptr};
  const Hash key = key_of("trunks", base, sketch, task.seed, task.map, task.side, task.relief,
                          task.erosion, task.water);
  return {key, [=] {
            TrunkTask whole = task;
            whole.base = base.get();
            whole.sketch = sketch.get();
            return std::make_shared<const TrunkPlanner>(std::move(whole), key, pipeline.cache(),
                                                        pipeline.job());
          }};
}

Waterways sketched_water(const TrunkPlanner& planner, const BaseLand& base,
                         const WaterParams& water, double relief, const Box& limits) {
  return plan_sketched_water(
      {base, water, relief, limits, [&](const Box& area) { return planner.near(area).rivers; }});
}

Waterways trunks_near(const TrunkPlanner& planner, const Waterways& sketched, const Box& area) {
  Waterways near = planner.near(area);
  near.rivers.insert(near.rivers.end(), sketched.rivers.begin(), sketched.rivers.end());
  return near;
}

/// The trunks within `area`, with their valleys over the domain.
Waterways trunk_valleys(const TrunkPlanner& planner, const Waterways& sketched,
                        const BaseLand& base, const Box& area, const Domain& domain) {
  constexpr double valley_spacing = 1.0 / 64;  // region widths between the samples of the valleys
  constexpr int rim_cells = 12;  // reaches past the margin of erosion's coarsest level
  const double side = domain.tile_side();
  const Lattice coarse = lattice_around(domain.solved, valley_spacing * side).grown(rim_cells);
  Waterways trunks = planner.near(area);
  trunks.valley_depth = {
      coarse, valley_depths(trunks.rivers, coarse, base.sample(coarse), planner.valley_reach())};
  return with_sketched_water(std::move(trunks), sketched, base, domain);
}

Sites region_sites(Hash seed, const std::vector<glm::dvec2>& placed, const Strokes& roads,
                   bool roads_cross, Period period, const TrunkPlanner& planner, const Box& area,
                   const Domain& domain) {
  Sites sites{seed, placed, {}, false, roads};
  if (roads_cross)
    sites.crossings = border_crossings(planner.near(area), domain.owned, domain.spacing, period);
  return sites;
}

}  // namespace

RegionRules::RegionRules(const Recipe& recipe, Lazy<Coastline> coastline,
                         const std::optional<Lattice>& stretched_over, const Pipeline& pipeline)
    : recipe_(recipe),
      pipeline_(pipeline),
      valley_reach_(trunk_style(recipe.map.period()).valley_reach * recipe.map.side()),
      coastline_(std::move(coastline)),
      stretched_over_(stretched_over),
      base_(base_land(recipe, coastline_, stretched_over, pipeline)),
      trunks_(trunk_planner(recipe, base_, pipeline)),
      sketched_(pipeline.retained(pipeline.stage("trunks/sketched", sketched_water, trunks_, base_,
                                                 recipe.effective_water(), recipe.map.relief,
                                                 recipe.map.land_limits()))) {}

Constraints RegionRules::of_region(const Domain& domain, Hash seed) const {
  const Box watershed = domain.solved.grown(2 * valley_reach_);
  const Period period = recipe_.map.period();
  const auto owned = [&](std::vector<glm::dvec2> places) {
    const glm::dvec2 corner = domain.owned.low;
    for (glm::dvec2& place : places) place += period.wrapped(place - corner) - (place - corner);
    std::erase_if(places, [&](glm::dvec2 place) { return !domain.owned.owns(place); });
    return places;
  };
  const bool roads_cross =
      recipe_.castles.count + recipe_.villages.count > 0 && recipe_.roads.enabled;
  return {coastline_, stretched_over_,
          pipeline_.stage("trunks/valleys", trunk_valleys, trunks_, sketched_, base_, watershed,
                          domain),
          pipeline_.stage("structures/sites", region_sites, seed, owned(recipe_.castles.placed),
                          sketched_roads(recipe_).repeated(period, domain.owned), roads_cross,
                          period, trunks_, watershed, domain),
          owned(recipe_.villages.placed)};
}

Constraints RegionRules::of_wilderness(const Domain& domain) const {
  return {coastline_, stretched_over_,
          pipeline_.stage("trunks/valleys", trunk_valleys, trunks_, sketched_, base_,
                          domain.solved.grown(valley_reach_), domain),
          pipeline_.stage("structures/sites", [] { return Sites{0}; })};
}

Lazy<Waterways> RegionRules::rivers_near(const Box& area) const {
  return pipeline_.stage("trunks/near", trunks_near, trunks_, sketched_,
                         area.grown(2 * valley_reach_));
}

}  // namespace comarca
