#include "world/solve.h"
#include "erosion/breaching.h"
#include "erosion/drowning.h"
#include "erosion/eruptions.h"
#include "erosion/fitting.h"
#include "erosion/sand.h"
#include "erosion/scree.h"
#include "erosion/steady_state.h"
#include "vegetation/hedgerows.h"

namespace comarca {
namespace {

BaseLand make_base(Hash seed, const Box& map, double relief, const NoiseParams& noise,
                   const ShapeParams& shape, const Keyed<Grid<float>>& imported,
                   double import_weight, const Coastline& coastline, const VolcanoField& volcanoes,
                   const Keyed<Sketch>& sketch, const std::optional<Lattice>& stretched_over) {
  return {{seed, map, relief, noise, shape, imported, import_weight, coastline, volcanoes, sketch},
          stretched_over};
}

Landscape make_landscape(Hash seed, double relief, const std::optional<Detail>& detail,
                         const DuneParams& dunes, const Keyed<Climate>& climate,
                         const Keyed<BaseLand>& base, const Keyed<Terrain>& terrain,
                         const Keyed<Settlement>& settlement) {
  return {seed, relief, detail, dunes, climate, base, terrain, settlement};
}

VolcanoField volcanoes_of(const Recipe& recipe) {
  return {recipe.volcanoes,
          Hash(recipe.seed),
          recipe.map.relief,
          recipe.map.tile(),
          recipe.map.limits(),
          sketched_volcanoes(recipe.sketch.shown(), Hash(recipe.seed), recipe.volcanoes.crater,
                             recipe.map.floor, recipe.map.relief)};
}

/// Running water, and then each of the other processes that the recipe asks for.
Lazy<Land> carve_land(const Recipe& recipe, const Domain& domain, const Lazy<BaseLand>& base,
                      const Lazy<Waterways>& planned, const Pipeline& pipeline) {
  const auto seed = Hash(recipe.seed);
  const auto relief = float(recipe.map.relief);
  const float sea = recipe.effective_water().sea_height(recipe.map.relief);
  const bool is_real = recipe.erosion.enabled && recipe.import.is_real_land();
  const ErosionParams erosion = is_real ? ErosionParams{.enabled = false} : recipe.erosion;
  const bool steady = erosion.enabled && erosion.method == ErosionMethod::steady_state;

  const Lazy network = pipeline.stage("erosion/network", grow_network, seed, relief, sea > no_water,
                                      domain, base, planned);
  Lazy land =
      steady ? pipeline.stage("erosion", balance_erosion, erosion, seed, relief, domain, base,
                              planned, network)
             : pipeline.stage("erosion", erode, erosion, seed, relief, sea, domain, base, planned);
  const auto then = [&](const char* name, auto process, const auto&... inputs) {
    land = pipeline.stage(std::string("landforms/") + name, process, inputs..., land);
  };
  if (is_real) then("scree", find_scree);
  if (is_real) then("drainage", breach_dams, recipe.import.water, recipe.map.box(), relief, sea);
  const Hash fluvial = land.key;
  if (recipe.glaciers.strength > 0 && !is_real)
    then("glaciers", carve_troughs, recipe.glaciers, seed, relief, sea, domain, planned);
  if (recipe.mesas.height > 0 && !is_real) then("mesas", raise_mesas, recipe.mesas, seed, relief);
  const VolcanoField volcanoes = volcanoes_of(recipe);
  if (recipe.volcanoes.count > 0 || !volcanoes.sketched.empty())
    then("volcanoes", erupt, volcanoes, sea, base, planned);
  if (recipe.dunes.cover > 0)
    then("sand", drift_sand, recipe.dunes.cover, recipe.dunes.spacing, sea);
  if (recipe.shore.cliffs + recipe.shore.beaches > 0 && sea > no_water && !is_real)
    then("shores", work_shores, recipe.shore, seed, sea, domain);
  const bool sketched = !landform_strokes(recipe).empty();
  const Lazy sketch = sketch_of(recipe, pipeline);
  if (const Strokes roads = sketched_roads(recipe); !roads.empty() && sea > no_water)
    then("causeways", raise_causeways, roads, sea);
  if (sketched) then("sketch", fit_to_sketch, sketch, relief, sea, planned);
  if (steady || land.key != fluvial) then("waterways", restore_waterways, sea, domain, planned);
  if (steady) then("lakes", drown_valleys, erosion.basins, relief, sea, domain, planned, network);
  if (sketched) then("sketched lakes", sink_sketched_lakes, sketch, sea, domain);
  if (steady) then("scree", find_scree);
  return land;
}

/// What each cell feeds the rivers. Where that does not follow the rain, it does not wait for it.
Lazy<Grid<float>> runoff(const Recipe& recipe, const Lazy<Climate>& climate, const Lazy<Land>& land,
                         const Pipeline& pipeline) {
  if (recipe.climate.runoff == 0)
    return pipeline.stage("climate/runoff", [] { return Grid<float>(); });
  const auto weigh = [](float share, const Climate& weather, const Land& ground) {
    return map_grids([&](float water) { return blend(1.0F, water, share); },
                     runoff_of(weather, ground.height));
  };
  return pipeline.stage("climate/runoff", weigh, float(recipe.climate.runoff), climate, land);
}

}  // namespace

Solution solve(const Recipe& recipe, const Domain& domain, const Constraints& constraints,
               const Pipeline& pipeline) {
  const auto seed = Hash(recipe.seed);
  const double relief = recipe.map.relief;
  const WaterParams water = recipe.effective_water();

  const Lazy base = base_land(recipe, constraints.coastline, constraints.stretched_over, pipeline);
  const Lazy climate = climate_over(recipe, base, domain.lattice(), pipeline);
  const Lazy land = carve_land(recipe, domain, base, constraints.waterways, pipeline);
  const Lazy terrain =
      pipeline.stage("water", add_water, water, seed, relief, domain, land, constraints.waterways,
                     runoff(recipe, climate, land, pipeline));
  CastleParams castles = recipe.castles;
  castles.placed.clear();
  Lazy settlement = pipeline.stage("structures", settle, castles, recipe.roads, recipe.identity,
                                   domain, terrain, constraints.sites);
  VillageParams villages = recipe.villages;
  villages.placed = constraints.villages;
  if (villages.any()) {
    settlement = pipeline.stage("villages", found_villages, villages, recipe.roads.max_grade, seed,
                                domain, terrain, climate, settlement);
    settlement = pipeline.stage("fields", lay_out_farmland, recipe.fields, seed,
                                settled_area(domain), terrain, climate, settlement);
  }
  return {base, climate, terrain, settlement};
}

Lazy<BaseLand> base_land(const Recipe& recipe, const Lazy<Coastline>& coastline,
                         const std::optional<Lattice>& stretched_over, const Pipeline& pipeline) {
  return pipeline.stage("noise", make_base, Hash(recipe.seed), recipe.map.box(), recipe.map.relief,
                        recipe.noise, recipe.shape, recipe.import.heights, recipe.import.weight,
                        coastline, volcanoes_of(recipe), sketch_of(recipe, pipeline),
                        stretched_over);
}

Lazy<Sketch> sketch_of(const Recipe& recipe, const Pipeline& pipeline) {
  const MapParams& map = recipe.map;
  return pipeline.stage("noise/sketch", prepare_sketch, landform_strokes(recipe), Hash(recipe.seed),
                        map.side(), map.limits(), map.floor, map.relief);
}

Lazy<Climate> climate_over(const Recipe& recipe, const Lazy<BaseLand>& base, const Lattice& lattice,
                           const Pipeline& pipeline) {
  const MapParams& map = recipe.map;
  return pipeline.stage("climate", find_climate, recipe.climate, Hash(recipe.seed), map.box(),
                        map.relief, recipe.effective_water().sea_height(map.relief), lattice, base);
}

Lazy<Landscape> landscape_of(const Recipe& recipe, const Solution& solution,
                             const Pipeline& pipeline) {
  std::optional<Detail> detail;
  if (recipe.erosion.enabled && recipe.import.is_real_land()) {
    // The widest gullies are then two of the file's cells across.
    constexpr double finer = 0.35;
    const Grid<float>& file = *recipe.import.heights;
    detail = {recipe.detail, 0,
              finer * recipe.map.side() / (std::max(file.cols(), file.rows()) - 1)};
    detail->params.ledges *= saturate(recipe.map.relief / 1000);
  } else if (recipe.erosion.enabled) {
    detail = {recipe.detail, recipe.erosion.strata, recipe.map.solve_lattice().spacing};
  }
  return pipeline.stage("sampling/landscape", make_landscape, Hash(recipe.seed), recipe.map.relief,
                        detail, recipe.dunes, solution.climate, solution.base, solution.terrain,
                        solution.settlement);
}

Lazy<Woods> grow_forests(const Recipe& recipe, const ForestDomain& domain, const Solution& solution,
                         const Lattice& lattice, const Pipeline& pipeline) {
  const Lazy survey = pipeline.stage("forest/survey", sample_landscape,
                                     landscape_of(recipe, solution, pipeline), lattice);
  const TreeParams trees =
      placement_of(recipe.trees, recipe.map.relief, recipe.map.floor, domain.tile);
  Lazy woods = pipeline.stage("forest", grow_woods, recipe.forest, trees, recipe.identity,
                              Hash(recipe.seed), recipe.map.relief, recipe.sea_level(), domain,
                              survey, solution.terrain, solution.settlement);
  if (!recipe.villages.any() || !domain.plant || recipe.trees.count == 0) return woods;
  return pipeline.stage("forest/hedgerows", plant_farmland, woods, trees,
                        planting_of(recipe.trees.species), recipe.forest, recipe.map.relief,
                        solution.terrain, solution.settlement, survey, domain.area);
}

}  // namespace comarca
