#include "world/sample/patch.h"

#include "populate/layers/biome_paint.h"

namespace comarca {

SampledGround sample_ground(const Region& region, const Lattice& lattice, Job& job) {
  return sample_source(*region.ground_source, lattice, job);
}

Grid<Weights> sample_weights(const Region& region, const SampledGround& ground) {
  const Recipe& recipe = region.recipe;
  Grid<Weights> weights =
      weigh_layers(painted_layers(recipe.layers, region.seed(), recipe.identity), recipe.map.relief,
                   recipe.map.floor, recipe.sea_level(), ground);
  paint_biomes(ground, recipe.layers, weights);
  if (const auto& edits = region.ground_source->edits)
    paint_layers(edits->strokes, recipe.layers, ground.lattice, weights);
  return weights;
}

Grid<CoverDensity> sample_cover(const Region& region, const SampledGround& ground,
                                const Grid<Weights>& weights) {
  constexpr float bare_gap = 2.5F;  // metres round an opening, where rock lies over the ground
  Grid<CoverDensity> cover =
      cover_density(region.recipe.cover, region.recipe.layers, ground, weights,
                    region.woods->canopy, region.settlement->road_width, region.seed());
  if (region.rock_sites->openings().empty()) return cover;
  return map_grids(
      [](CoverDensity density, float gap) { return gap < bare_gap ? CoverDensity() : density; },
      cover, region.rock_sites->opening_gaps(ground.lattice, ground.height, bare_gap));
}

float crown_closure(const Recipe& recipe) {
  constexpr double crown_share =
      1.2;  // of the square of a tree's height, with its shade and litter
  const MapParams& map = recipe.map;
  double tallest = 0;
  for (const Species& species : recipe.trees.species)
    tallest = std::max(tallest, species.look.height);
  const double trees = placement_of(recipe.trees, map.relief, map.floor, map.tile()).count;
  return float(
      std::sqrt(saturate(trees * crown_share * square(tallest) / (map.tile().x * map.tile().y))));
}

}  // namespace comarca
