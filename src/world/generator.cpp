#include "world/generator.h"

namespace comarca {
namespace {

/// Each stage's key: its own parameters, folded into the key of the stage before.
struct Keys {
  Keys(const Recipe& recipe, bool draft) {
    MapParams map = recipe.map;
    map.resolution = 0;
    map.floor = 0;
    ErosionParams erosion = recipe.erosion;
    erosion.detail = 0;
    const Hash file = recipe.import.heights ? recipe.import.heights->digest : 0;
    base = fingerprint(mix(mix(file, recipe.seed), Hash(erosion.enabled)), map, recipe.noise,
                       recipe.shape);
    land = fingerprint(mix(base, Hash(draft)), erosion,
                       WaterParams{.sea_level = recipe.water.sea_level});
    terrain = fingerprint(land, recipe.water);
  }

  Hash base;
  Hash land;
  Hash terrain;
};

Land shape_land(const Region& region, const Lattice& lattice, bool draft, Job& job) {
  const Recipe& recipe = region.recipe;
  if (!recipe.erosion.enabled) {
    return {{lattice, region.base->sample(lattice)}, Grid<float>(lattice.cols, lattice.rows)};
  }
  return erode(
      {recipe.erosion, region.seed(),
       [&](const Lattice& level) { return region.base->sample(level); }, recipe.map.solve_lattice(),
       float(recipe.map.relief), recipe.water.sea_height(recipe.map.relief), draft},
      job);
}

Hash lattice_key(Hash state, const Lattice& lattice) {
  for (const double value : {lattice.spacing, lattice.stretch, lattice.x(0), lattice.z(0)}) {
    state = mix(state, std::bit_cast<Hash>(value));
  }
  return mix(state, lattice.cols, lattice.rows);
}

}  // namespace

Region Generator::solve(const Recipe& recipe, Effort effort, Job& job) {
  const bool draft = effort <= Effort::sketch;
  const Keys keys(recipe, draft);
  const Lattice finest = recipe.map.solve_lattice();
  const Lattice lattice = draft ? draft_lattice(finest) : finest;
  Region region{recipe, {}, {}, {}, {}};

  region.base = base_.get(keys.base, job, "noise", [&] {
    return BaseLand({region.seed(), recipe.map, recipe.noise, recipe.shape, recipe.import},
                    recipe.erosion.enabled ? draft_lattice(finest) : finest);
  });
  const auto land = land_.get(keys.land, job, recipe.erosion.enabled ? "erosion" : "noise",
                              [&] { return shape_land(region, lattice, draft, job); });
  region.terrain = terrain_.get(keys.terrain, job, "water", [&] {
    return add_water(
        *land, {recipe.water, region.seed(), lattice, recipe.map.relief, recipe.erosion.enabled},
        job);
  });

  const CastleParams castles = effort == Effort::preview ? CastleParams{0, 0, {}} : recipe.castles;
  const Hash settlement_key = fingerprint(keys.terrain, castles, recipe.roads);
  region.settlement = settlement_.get(settlement_key, job, "structures", [&] {
    return settle(castles, recipe.roads, region.seed(), *region.terrain, job);
  });
  region.ground_key = fingerprint(settlement_key, recipe.erosion);
  if (effort == Effort::bare) return region;

  job.report("Growing forests", 0);
  const auto survey = survey_.get(region.ground_key, job, "forest",
                                  [&] { return sample_ground(region, lattice, job); });
  region.woods_key = placement_key(fingerprint(region.ground_key, recipe.forest), recipe.trees);
  region.woods = woods_.get(region.woods_key, job, "forest", [&] {
    return grow_woods({recipe.forest, recipe.trees, region.seed(), recipe.map.box(),
                       recipe.map.relief, recipe.water.sea_level, *survey, *region.settlement},
                      !draft);
  });
  return region;
}

Region Generator::cover(const Recipe& recipe, const Box& /*area*/, Effort effort, Job& job) {
  return solve(recipe, effort, job);
}

Patch Generator::sample(const Region& region, const Lattice& lattice, Job& job) {
  job.report("Sampling", 0);
  const Hash ground_key = lattice_key(region.ground_key, lattice);
  Patch patch;
  patch.ground =
      ground_.get(ground_key, job, "sampling", [&] { return sample_ground(region, lattice, job); });

  job.report("Sampling", 0.7F);
  Hash weights_key = ground_key;
  for (const Layer& layer : region.recipe.layers) {
    weights_key = fingerprint(mix(weights_key, layer.name), layer.rule);
  }
  patch.weights = weights_.get(weights_key, job, "layers",
                               [&] { return sample_weights(region, *patch.ground); });
  patch.trees = trees_.get(mix(ground_key, region.woods_key), job, "trees", [&] {
    return region.woods ? stand_trees(region.woods->trees, *patch.ground, lattice.box())
                        : std::vector<Tree>();
  });
  return patch;
}

World Generator::generate(const Recipe& recipe, Effort effort, int samples, Job& job) {
  Region region = solve(recipe, effort, job);
  Patch patch =
      sample(region, lattice_over(recipe.map.box(), std::min(samples, recipe.map.resolution)), job);
  return {std::move(region), std::move(patch), effort};
}

bool Generator::has_terrain_of(const Recipe& recipe) const {
  return terrain_.value && terrain_.key == Keys(recipe, false).terrain;
}

}  // namespace comarca
