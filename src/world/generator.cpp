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

Land shape_land(const Region& region, const Lattice& lattice, Job& job) {
  const Recipe& recipe = region.recipe;
  if (!recipe.erosion.enabled) {
    return {{lattice, region.base->sample(lattice)}, Grid<float>(lattice.cols, lattice.rows)};
  }
  return erode(
      {recipe.erosion, region.seed(),
       [&](const Lattice& level) { return region.base->sample(level); }, recipe.map.solve_lattice(),
       float(recipe.map.relief), recipe.water.sea_height(recipe.map.relief), lattice.spacing},
      job);
}

Hash lattice_key(Hash state, const Lattice& lattice) {
  for (const double value : {lattice.spacing, lattice.stretch, lattice.x(0), lattice.z(0)}) {
    state = mix(state, std::bit_cast<Hash>(value));
  }
  return mix(state, lattice.cols, lattice.rows);
}

}  // namespace

const Ground& World::ground_at(glm::dvec2 place) const {
  const Ground* ground = patch.ground.get();
  for (const World& wider : around) {
    if (!ground->lattice.box().contains(place)) ground = wider.patch.ground.get();
  }
  return *ground;
}

Hash terrain_key(const Recipe& recipe) { return Keys(recipe, false).terrain; }

Region Generator::begin(const Recipe& recipe, Job& job) {
  Region region{recipe, {}, {}, {}, {}};
  region.base = base_.get(Keys(recipe, false).base, job, "noise", [&] {
    const Lattice finest = recipe.map.solve_lattice();
    return BaseLand({region.seed(), recipe.map, recipe.noise, recipe.shape, recipe.import},
                    recipe.erosion.enabled ? draft_lattice(finest) : finest);
  });
  return region;
}

void Generator::solve_bounded(Region& region, Effort effort, Job& job) {
  const Recipe& recipe = region.recipe;
  const bool draft = effort <= Effort::thumbnail;
  const Keys keys(recipe, draft);
  const Lattice lattice =
      draft ? draft_lattice(recipe.map.solve_lattice()) : recipe.map.solve_lattice();
  const auto land = land_.get(keys.land, job, recipe.erosion.enabled ? "erosion" : "noise",
                              [&] { return shape_land(region, lattice, job); });
  region.terrain = terrain_.get(keys.terrain, job, "water", [&] {
    return add_water(*land,
                     {recipe.water, region.seed(), lattice, recipe.map.relief,
                      recipe.map.size.x * recipe.map.size.y, recipe.erosion.enabled},
                     job);
  });
  const CastleParams castles = effort == Effort::preview ? CastleParams{0, 0, {}} : recipe.castles;
  const Hash settlement_key = fingerprint(keys.terrain, castles, recipe.roads);
  region.settlement = settlement_.get(settlement_key, job, "structures", [&] {
    return settle({castles, recipe.roads, region.seed(), *region.terrain, lattice.box()}, job);
  });
  region.ground_key = fingerprint(settlement_key, recipe.erosion);
}

void Generator::solve_endless(Region& region, const Box& area, Job& job) {
  const Recipe& recipe = region.recipe;
  const EndlessWorld::Request request{recipe, *region.base, terrain_key(recipe), area, job};
  const Hash key =
      lattice_key(request.key, lattice_around(area, recipe.map.solve_lattice().spacing));
  region.terrain = terrain_.get(key, job, "", [&] { return endless_->terrain(request); });
  const Hash settlement_key = fingerprint(key, recipe.castles, recipe.roads);
  region.settlement =
      settlement_.get(settlement_key, job, "", [&] { return endless_->settlement(request); });
  region.ground_key = fingerprint(settlement_key, recipe.erosion);
}

void Generator::grow(Region& region, const ForestParams& forest, const Box& area, bool plant,
                     Job& job) {
  const Recipe& recipe = region.recipe;
  job.report("Growing forests", 0);
  region.woods_key = placement_key(
      fingerprint(lattice_key(region.ground_key, lattice_over(area, 2)), forest), recipe.trees);
  region.woods = woods_.get(region.woods_key, job, "forest", [&] {
    const auto survey = survey_.get(region.ground_key, job, "", [&] {
      return sample_ground(region, region.terrain->lattice, job);
    });
    if (recipe.map.endless) survey_ = {};  // it is large, and the next area needs another
    return grow_woods({forest, recipe.trees, region.seed(), recipe.map, area, recipe.sea_level(),
                       *survey, *region.settlement},
                      plant);
  });
}

Region Generator::solve(const Recipe& recipe, const Box& area, Effort effort, Job& job) {
  const MapParams& map = recipe.map;
  if (map.endless && effort <= Effort::thumbnail)
    return glance(recipe, area, draft_lattice(map.solve_lattice()).spacing, job);
  Region region = begin(recipe, job);
  // Snapped, so that nearby areas find the region in the cache.
  const Box shown = map.endless ? area.snapped(map.side() / 8) : map.box();
  if (map.endless) {
    const double reach = effort == Effort::full ? forest_reach(recipe.forest, map) : 0;
    solve_endless(region, shown.grown(reach + map.side() / 16), job);
  } else {
    solve_bounded(region, effort, job);
  }
  if (effort != Effort::bare) grow(region, recipe.forest, shown, effort == Effort::full, job);
  return region;
}

Region Generator::glance(const Recipe& recipe, const Box& area, double spacing, Job& job) {
  Region region = begin(recipe, job);
  double level = recipe.map.solve_lattice().spacing;
  while (level < 0.99 * spacing) level *= 2;
  const EndlessWorld::Request request{recipe, *region.base, terrain_key(recipe), area, job};
  const Hash key = lattice_key(mix(request.key, "glance"), lattice_around(area, level));
  region.terrain = terrain_.get(key, job, "", [&] { return endless_->glance(request, level); });
  region.settlement = settlement_.get(0, job, "", [] { return Settlement(); });
  region.ground_key = fingerprint(key, recipe.erosion);
  // The same first trees spread as far in fewer, larger steps.
  ForestParams forest = recipe.forest;
  forest.grid = std::min(forest.grid, int(recipe.map.side() / level));
  forest.passes = (forest.passes * forest.grid + recipe.forest.grid / 2) / recipe.forest.grid;
  grow(region, forest, area, false, job);
  return region;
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
  Region region = solve(recipe, recipe.map.box(), effort, job);
  Patch patch =
      sample(region, lattice_over(recipe.map.box(), std::min(samples, recipe.map.resolution)), job);
  return {std::move(region), std::move(patch), effort};
}

bool Generator::has_terrain_of(const Recipe& recipe) const {
  return terrain_.value && terrain_.key == terrain_key(recipe);
}

}  // namespace comarca
