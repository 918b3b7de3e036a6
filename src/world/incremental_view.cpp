#include "world/incremental_view.h"

#include "populate/layers/biome_paint.h"
#include "world/markers.h"
#include "world/rock/sites.h"

namespace comarca {
namespace {

Patch sample_patch(const Region& region, const Lattice& lattice, TileCache& cache, Job& job) {
  const Recipe& recipe = region.recipe;
  const Pipeline pipeline(cache, job, Retention::while_used);
  const auto stand = [](const Keyed<Woods>& woods, const SampledGround& ground) {
    return woods ? stand_trees(woods->trees, ground, ground.lattice.box()) : std::vector<Tree>();
  };
  job.report("Sampling", 0);
  const Keyed ground =
      pipeline.stage("sampling", sample_source, region.ground_source, lattice).get();
  job.report("Sampling", 0.7F);
  const Lazy weights = pipeline.stage(
      "layers", weigh_layers, painted_layers(recipe.layers, region.seed(), recipe.identity),
      recipe.map.relief, recipe.map.floor, recipe.sea_level(), ground);
  const auto paint = [](Grid<Weights> plain, const Strokes& strokes,
                        const std::vector<Layer>& layers, const SampledGround& samples) {
    paint_biomes(samples, layers, plain);
    paint_layers(strokes, layers, samples.lattice, plain);
    return plain;
  };
  const Strokes painted =
      recipe.shown_edits([](StrokeKind kind) { return kind == StrokeKind::paint; });
  return {ground,
          (painted.empty() && ground->climate->imposed.empty() && !ground->climate->has_belts
               ? weights
               : pipeline.stage("layers/paint", paint, weights, painted, recipe.layers, ground))
              .get(),
          pipeline.stage("trees", stand, region.woods, ground).get()};
}

}  // namespace

Region IncrementalView::solve(const Recipe& recipe, const RegionPlan& plan, Effort effort,
                              TileCache& cache, Job& job) {
  unedited_.reset();  // frees what `plan` has no use for, before more is made
  const Solution& solution = plan.solution;
  Region region{recipe, solution.base.get(), solution.terrain.get(), solution.settlement.get(),
                plan.ground_source.get()};
  if (effort != Effort::bare) {
    job.report("Growing forests", 0);
    region.woods = plan.woods.get();
  }
  if (!recipe.markers.empty() && effort >= Effort::bare)
    region.markers = find_markers(region, plan.woods, cache, job);
  if (recipe.starts.count > 0 && !recipe.map.endless && effort >= Effort::bare)
    add_starts(region, plan.woods, cache, job);
  unedited_ = region;
  region = reviser_.revise(std::move(region), effort, cache, job);
  if (!region.markers.empty()) region = build_for_markers(std::move(region), effort, cache, job);
  if (!region.recipe.edits.empty())
    region = job.timed("edits", [&] { return editor_.edit(std::move(region), job); });
  if (!region.markers.empty()) region.recipe = recipe;
  if (effort >= Effort::bare) region.rock_sites = find_rock_sites(*unedited_, region, cache, job);
  return region;
}

/// The paths are revisions after the recipe's own, and the pads are edits before its own.
Region IncrementalView::build_for_markers(Region region, Effort effort, TileCache& cache,
                                          Job& job) {
  if (const std::vector<Stroke> paths = paths_to_markers(region); !paths.empty()) {
    region = unedited_.value_or(region);
    for (const Stroke& path : paths) region.recipe.revisions.push_back(path);
    region = path_reviser_.revise(std::move(region), effort, cache, job);
  }
  region.pads = pads_of_markers(region);
  std::vector<Stroke> edits;
  for (const Strokes* strokes : {&region.pads, &region.recipe.edits}) {
    for (int i = 0; i < strokes->size(); ++i) edits.push_back((*strokes)[i]);
  }
  region.recipe.edits = Strokes(std::move(edits));
  return region;
}

Patch IncrementalView::sample(const Region& region, const Lattice& lattice, TileCache& cache,
                              Job& job) {
  std::optional<Patch> patch;
  if (!region.recipe.edits.empty() || region.history || editor_.was_revised())
    patch = job.timed("edits", [&] { return editor_.update_patch(region, lattice, job); });
  if (!patch) patch = sample_patch(region, lattice, cache, job);
  editor_.remember(region, *patch);
  return *patch;
}

}  // namespace comarca
