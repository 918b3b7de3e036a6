#include "world/generator.h"

#include "erosion/levels.h"
#include "world/bounded.h"
#include "world/endless/endless_world.h"
#include "world/stroke_checks.h"
#include "world/surroundings.h"

namespace comarca {

const Ground& World::ground_at(glm::dvec2 place) const {
  const Ground* ground = patch.ground.get();
  for (const World& wider : around.empty() ? surroundings : around) {
    if (!ground->lattice.box().contains(place)) ground = wider.patch.ground.get();
  }
  return *ground;
}

Hash terrain_key(const Recipe& recipe) {
  StageCache unused;
  Job job;
  const RegionPlan plan =
      recipe.map.endless
          ? EndlessWorld(recipe, unused, unused, job).plan_window(Box(), Effort::bare)
          : plan_map(recipe, Box(), Effort::bare, {unused, job});
  return plan.solution.terrain.key;
}

Region Generator::run(const Recipe& recipe, const RegionPlan& plan, Effort effort, Job& job) {
  const Solution& solution = plan.solution;
  Region region{recipe, solution.base.get(), solution.terrain.get(), solution.settlement.get(),
                plan.landscape.get()};
  if (effort > Effort::thumbnail && !recipe.sketch.empty()) {
    region.unmet = Pipeline(*cache_, job)
                       .stage("structures/notes", unmet_strokes, recipe.sketch, recipe.map.limits(),
                              recipe.map.side(), recipe.map.floor, recipe.map.relief,
                              region.terrain, region.settlement)
                       .get();
  }
  if (effort != Effort::bare) {
    job.report("Growing forests", 0);
    region.woods = plan.woods.get();
  }
  return recipe.edits.empty() ? region
                              : job.timed("edits", [&] { return editor_.edit(std::move(region)); });
}

Region Generator::solve(const Recipe& recipe, const Box& area, Effort effort, Job& job) {
  if (!recipe.map.endless)
    return run(recipe, plan_map(recipe, area, effort, {*cache_, job}), effort, job);
  if (effort <= Effort::thumbnail) {
    return approximate(recipe, area, draft_lattice(recipe.map.solve_lattice()).spacing, job);
  }
  const EndlessWorld world(recipe, *regions_, *cache_, job);
  return run(recipe, world.plan_window(ground_read_by(recipe.edits.shown(), area), effort), effort,
             job);
}

Region Generator::approximate(const Recipe& recipe, const Box& area, double spacing, Job& job) {
  const EndlessWorld world(recipe, *regions_, *cache_, job);
  return run(recipe, world.plan_approximation(area, spacing), Effort::preview, job);
}

Region Generator::from_afar(const Recipe& recipe, const Box& area, double spacing, Job& job) {
  const EndlessWorld world(recipe, *regions_, *cache_, job);
  return run(recipe, world.plan_distance(area, spacing), Effort::preview, job);
}

int Generator::summarise(const Recipe& recipe, const Box& area, int most,
                         const std::function<bool(const Box&)>& wanted, Job& job) {
  return EndlessWorld(recipe, *regions_, *cache_, job).summarise_nearest(area, most, wanted);
}

Region Generator::surround(const Region& map, const Box& area, double spacing, bool eroded,
                           Job& job) {
  Recipe recipe = map.recipe;
  recipe.edits = {};
  for (Layer& layer : recipe.layers) {
    if (layer.rule.mask.shares) layer.rule.opacity = 0;  // a mask ends with the map
  }
  const Pipeline pipeline(*cache_, job, {{"erosion/", 0}, {"landforms/", 0}});
  return run(recipe, plan_surroundings(map, area, spacing, eroded, pipeline), Effort::preview, job);
}

Patch Generator::sample(const Region& region, const Lattice& lattice, Job& job) {
  std::optional<Patch> patch;
  if (!region.recipe.edits.empty())
    patch = job.timed("edits", [&] { return editor_.mend(region, lattice, job); });
  if (!patch) patch = sample_anew(region, lattice, job);
  editor_.remember(region, *patch);
  return *patch;
}

Patch Generator::sample_anew(const Region& region, const Lattice& lattice, Job& job) {
  const Recipe& recipe = region.recipe;
  const Pipeline pipeline(*cache_, job);
  const auto stand = [](const Keyed<Woods>& woods, const Ground& ground) {
    return woods ? stand_trees(woods->trees, ground, ground.lattice.box()) : std::vector<Tree>();
  };
  job.report("Sampling", 0);
  const Keyed ground =
      pipeline.stage("sampling", sample_landscape, region.landscape, lattice).get();
  job.report("Sampling", 0.7F);
  const Lazy weights = pipeline.stage(
      "layers", weigh_layers, painted_layers(recipe.layers, region.seed(), recipe.identity),
      recipe.map.relief, recipe.map.floor, recipe.sea_level(), ground);
  const auto paint = [](Grid<Weights> plain, const Strokes& strokes,
                        const std::vector<Layer>& layers, const Lattice& samples) {
    paint_layers(strokes, layers, samples, plain);
    return plain;
  };
  const Strokes painted =
      recipe.edits.shown([](StrokeKind kind) { return kind == StrokeKind::paint; });
  return {ground,
          (painted.empty()
               ? weights
               : pipeline.stage("layers/paint", paint, weights, painted, recipe.layers, lattice))
              .get(),
          pipeline.stage("trees", stand, region.woods, ground).get()};
}

World Generator::generate(const Recipe& recipe, Effort effort, int samples, Job& job) {
  Region region = solve(recipe, recipe.map.box(), effort, job);
  Patch patch =
      sample(region, lattice_over(recipe.map.box(), std::min(samples, recipe.map.resolution)), job);
  return {std::move(region), std::move(patch), effort};
}

bool Generator::has_terrain_of(const Recipe& recipe) const {
  return cache_->of("water").holds(terrain_key(recipe));
}

}  // namespace comarca
