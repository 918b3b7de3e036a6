#include "world/solve.h"

namespace comarca {
namespace {

BaseLand make_base(Hash seed, const Box& map, double relief, const NoiseParams& noise,
                   const ShapeParams& shape, const Keyed<Grid<float>>& imported,
                   const Coastline& coastline, const std::optional<Lattice>& stretched_over) {
  return {{seed, map, relief, noise, shape, imported, coastline}, stretched_over};
}

Landscape make_landscape(Hash seed, double relief, const std::optional<Detail>& detail,
                         const Keyed<BaseLand>& base, const Keyed<Terrain>& terrain,
                         const Keyed<Settlement>& settlement) {
  return {seed, relief, detail, base, terrain, settlement};
}

}  // namespace

Solution solve(const Recipe& recipe, const Domain& domain, const Constraints& constraints,
               const Pipeline& pipeline) {
  const auto seed = Hash(recipe.seed);
  const double relief = recipe.map.relief;
  const WaterParams water = recipe.effective_water();

  const Lazy base = base_land(recipe, constraints.coastline, constraints.stretched_over, pipeline);
  const Lazy land = pipeline.stage("erosion", erode, recipe.erosion, seed, float(relief),
                                   water.sea_height(relief), domain, base, constraints.waterways);
  const Lazy terrain =
      pipeline.stage("water", add_water, water, seed, relief, domain, land, constraints.waterways);
  const Lazy settlement =
      pipeline.stage("structures", settle, recipe.castles.count, recipe.castles.radius,
                     recipe.roads, recipe.identity, domain, terrain, constraints.sites);
  return {base, terrain, settlement};
}

Lazy<BaseLand> base_land(const Recipe& recipe, const Lazy<Coastline>& coastline,
                         const std::optional<Lattice>& stretched_over, const Pipeline& pipeline) {
  return pipeline.stage("noise", make_base, Hash(recipe.seed), recipe.map.box(), recipe.map.relief,
                        recipe.noise, recipe.shape, recipe.import.heights, coastline,
                        stretched_over);
}

Lazy<Landscape> landscape_of(const Recipe& recipe, const Solution& solution,
                             const Pipeline& pipeline) {
  std::optional<Detail> detail;
  if (recipe.erosion.enabled) {
    detail = {recipe.detail, recipe.erosion.strata, recipe.map.solve_lattice().spacing};
  }
  return pipeline.stage("sampling/landscape", make_landscape, Hash(recipe.seed), recipe.map.relief,
                        detail, solution.base, solution.terrain, solution.settlement);
}

Lazy<Woods> grow_forests(const Recipe& recipe, const ForestDomain& domain, const Solution& solution,
                         const Lattice& lattice, const Pipeline& pipeline) {
  const Lazy survey = pipeline.stage("forest/survey", sample_landscape,
                                     landscape_of(recipe, solution, pipeline), lattice);
  return pipeline.stage("forest", grow_woods, recipe.forest, placement_of(recipe.trees),
                        recipe.identity, Hash(recipe.seed), recipe.map.relief, recipe.sea_level(),
                        domain, survey, solution.settlement);
}

}  // namespace comarca
