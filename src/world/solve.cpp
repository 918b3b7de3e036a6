#include "world/solve.h"

#include "populate/vegetation/hedgerows.h"
#include "world/methods.h"

namespace comarca {
namespace {

BaseLand make_base(Seed seed, const Box& map, double relief, const NoiseParams& noise,
                   const ShapeParams& shape, const Keyed<Grid<float>>& imported,
                   double import_weight, const Coastline& coastline, const VolcanoField& volcanoes,
                   const Keyed<Sketch>& sketch, const std::optional<Lattice>& stretched_over,
                   const Lowering& lowering) {
  return {{seed, map, relief, noise, shape, imported, import_weight, coastline, volcanoes, sketch,
           lowering},
          stretched_over};
}

GroundSource make_ground_source(Seed seed, double relief, const std::optional<Detail>& detail,
                                const DuneParams& dunes, const Keyed<Climate>& climate,
                                const Keyed<BaseLand>& base, const Keyed<DrainedTerrain>& terrain,
                                const Keyed<Settlement>& settlement) {
  return {seed, relief, detail, dunes, climate, base, terrain, settlement};
}

/// What each cell feeds the rivers. Where that does not follow the rain, it does not wait for it.
Lazy<Grid<float>> runoff(const Recipe& recipe, const Lazy<Climate>& climate,
                         const Lazy<ErodedHeights>& land, const Pipeline& pipeline) {
  if (recipe.climate.runoff == 0)
    return pipeline.stage("climate/runoff", [] { return Grid<float>(); });
  const auto weigh = [](float share, const Climate& weather, const ErodedHeights& ground) {
    return map_grids([&](float water) { return blend(1.0F, water, share); },
                     runoff_of(weather, ground.height));
  };
  return pipeline.stage("climate/runoff", weigh, float(recipe.climate.runoff), climate, land);
}

std::optional<Detail> detail_of(const Recipe& recipe) {
  const Geology geology{recipe.world_seed(), recipe.erosion.rock_size};
  std::optional<Detail> detail;
  if (recipe.erosion.enabled && recipe.import.is_real_land()) {
    const Grid<float>& file = *recipe.import.heights;
    detail = {recipe.detail, 0, recipe.map.side() / (std::max(file.cols(), file.rows()) - 1), true,
              geology};
    detail->params.ledges *= saturate(recipe.map.relief / 1000);
  } else if (recipe.erosion.enabled) {
    detail = {recipe.detail, recipe.erosion.strata, recipe.map.solve_lattice().spacing, false,
              geology};
  }
  return detail;
}

/// The rock to find the streams in, if the refinement wants any. A preview is too coarse for them.
std::optional<Geology> stream_geology(const Recipe& recipe, const Domain& domain) {
  const std::optional<Detail> detail = detail_of(recipe);
  if (!detail || detail->params.method != RefinementMethod::streams ||
      domain.spacing > domain.grid.spacing)
    return {};
  return detail->geology;
}

Sampler natural_ground(Seed seed, double relief, const std::optional<Detail>& detail,
                       const DuneParams& dunes, const Keyed<Climate>& climate,
                       const Keyed<BaseLand>& base, const Keyed<DrainedTerrain>& terrain) {
  return [ground_source = GroundSource{seed, relief, detail, dunes, climate, base, terrain, {}}](
             const Lattice& lattice) { return sample_natural_heights(ground_source, lattice); };
}

Woods grow_chosen_woods(const ForestParams& forest, const TreeParams& trees, Identity identity,
                        Seed seed, double relief, double sea_level, const ForestDomain& domain,
                        const SampledGround& survey, const DrainedTerrain& terrain,
                        const Settlement& settlement) {
  return grow_woods(tree_distribution(trees.spacing), forest, trees, identity, seed, relief,
                    sea_level, domain, survey, terrain, settlement);
}

}  // namespace

Solution solve(const Recipe& recipe, const Domain& domain, const Constraints& constraints,
               const Pipeline& pipeline) {
  const Lazy base = base_land(recipe, constraints.coastline, constraints.stretched_over, pipeline);
  return solve_on(recipe, domain, constraints,
                  carve_land(recipe, domain, base, constraints.waterways, pipeline), pipeline);
}

Solution solve_on(const Recipe& recipe, const Domain& domain, const Constraints& constraints,
                  const Lazy<ErodedHeights>& land, const Pipeline& pipeline) {
  const auto seed = recipe.world_seed();
  const double relief = recipe.map.relief;
  const WaterParams water = recipe.effective_water();

  const Lazy base = base_land(recipe, constraints.coastline, constraints.stretched_over, pipeline);
  const Lazy climate = climate_over(recipe, base, domain.lattice(), pipeline);
  const Lazy terrain =
      pipeline.stage("water", add_water, water, seed, relief, domain, land, constraints.waterways,
                     runoff(recipe, climate, land, pipeline), stream_geology(recipe, domain));
  const Lazy ground = pipeline.stage("structures/ground", natural_ground, seed, relief,
                                     detail_of(recipe), recipe.dunes, climate, base, terrain);
  CastleParams castles = recipe.castles;
  castles.placed.clear();
  Lazy settlement = pipeline.stage("structures", settle, castles, recipe.roads, recipe.identity,
                                   domain, terrain, ground, constraints.sites);
  VillageParams villages = recipe.villages;
  villages.placed = constraints.villages;
  if (villages.any()) {
    settlement = pipeline.stage("villages", add_villages, villages, recipe.roads.max_grade, seed,
                                domain, terrain, ground, climate, settlement);
    settlement = pipeline.stage("fields", lay_out_farmland, recipe.fields, seed,
                                settled_area(domain), terrain, climate, settlement);
  }
  return {base, climate, terrain, settlement};
}

Lazy<BaseLand> base_land(const Recipe& recipe, const Lazy<Coastline>& coastline,
                         const std::optional<Lattice>& stretched_over, const Pipeline& pipeline) {
  NoiseParams noise = recipe.noise;
  noise.scale *= std::sqrt(recipe.size_share());
  return pipeline.stage("noise", make_base, recipe.world_seed(), recipe.map.box(),
                        recipe.map.relief, noise, recipe.shape, recipe.import.heights,
                        recipe.import.weight, coastline, volcanoes_of(recipe),
                        sketch_of(recipe, pipeline), stretched_over, recipe.lowering());
}

VolcanoField volcanoes_of(const Recipe& recipe) {
  VolcanoParams params = recipe.volcanoes;
  params.width *= recipe.size_share();
  params.summit *= recipe.lowering()(float(recipe.map.relief)) / float(recipe.map.relief);
  return {params,
          recipe.world_seed(),
          recipe.map.relief,
          recipe.map.tile(),
          recipe.map.limits(),
          sketched_volcanoes(recipe.sketch.shown(), recipe.world_seed(), recipe.volcanoes.crater,
                             recipe.map.floor, recipe.map.relief)};
}

Lazy<Sketch> sketch_of(const Recipe& recipe, const Pipeline& pipeline) {
  const MapParams& map = recipe.map;
  return pipeline.stage("noise/sketch", prepare_sketch, with_copies(landform_strokes(recipe), map),
                        recipe.world_seed(), map.side(), map.land_limits(), map.floor, map.relief);
}

Lazy<Climate> climate_over(const Recipe& recipe, const Lazy<BaseLand>& base, const Lattice& lattice,
                           const Pipeline& pipeline) {
  const MapParams& map = recipe.map;
  const bool ground_shows_it = std::ranges::any_of(
      recipe.layers, [](const Layer& layer) { return !layer.rule.biomes.empty(); });
  return pipeline.stage("climate", find_climate, recipe.climate, recipe.world_seed(), map.box(),
                        map.relief, recipe.effective_water().sea_height(map.relief), lattice, base,
                        ground_shows_it);
}

Lazy<GroundSource> ground_source_of(const Recipe& recipe, const Solution& solution,
                                    const Pipeline& pipeline) {
  return pipeline.stage("sampling/landscape", make_ground_source, recipe.world_seed(),
                        recipe.map.relief, detail_of(recipe), recipe.dunes, solution.climate,
                        solution.base, solution.terrain, solution.settlement);
}

Lazy<Woods> grow_forests(const Recipe& recipe, const ForestDomain& domain, const Solution& solution,
                         const Lattice& lattice, const Pipeline& pipeline) {
  const Lazy survey = pipeline.stage("forest/survey", survey_ground,
                                     ground_source_of(recipe, solution, pipeline), lattice);
  const TreeParams trees =
      placement_of(recipe.trees, recipe.map.relief, recipe.map.floor, domain.tile);
  Lazy woods = pipeline.stage("forest", grow_chosen_woods, recipe.forest, trees, recipe.identity,
                              recipe.world_seed(), recipe.map.relief, recipe.sea_level(), domain,
                              survey, solution.terrain, solution.settlement);
  if (!recipe.villages.any() || !domain.plant || recipe.trees.count == 0) return woods;
  return pipeline.stage("forest/hedgerows", plant_farmland, woods, trees,
                        planting_of(recipe.trees.species), recipe.forest, recipe.map.relief,
                        solution.terrain, solution.settlement, survey, domain.area);
}

}  // namespace comarca
