#include "retired/noise_detail.h"

#include "noise/gullies.h"
#include "retired/strata.h"

namespace comarca {
namespace {

constexpr float crest_curvature = 0.2F;  // that a rib adds to the curvature field
constexpr double gully_cells = 5.5;      // the widest gullies, in cells of the simulation's grid

/// `amount`, where the ground is too steep for soil.
Grid<float> rockiness(const DrainedTerrain& terrain, const Lattice& lattice,
                      const Grid<float>& amount) {
  constexpr float first_rock = 0.62F;  // rise over run
  constexpr float full_rock = 0.95F;
  return map_grids(
      [](float share, float scree, float east, float south) {
        return share * (1 - scree) *
               smoothstep(first_rock, full_rock, glm::length(glm::vec2(east, south)));
      },
      amount, terrain.fields.sample(FieldId::scree, lattice),
      terrain.fields.sample(FieldId::slope_east, lattice),
      terrain.fields.sample(FieldId::slope_south, lattice));
}

void add_detail(const Detail& detail, Seed world_seed, double relief, const DrainedTerrain& terrain,
                const Lattice& lattice, Grid<float>& height, Grid<float>& curvature) {
  const Grid<float> bareness = terrain.fields.sample(FieldId::bareness, lattice);
  const auto where_bare = [&](double amount) {
    return map_grids([share = float(amount)](float bare) { return bare * share; }, bareness);
  };
  const Seed seed = mix(world_seed, "detail");
  // In an imported file, the widest gullies are two of its cells across.
  constexpr double finer = 0.35;
  const double cell = (detail.is_imported ? finer : 1) * detail.known_spacing;
  const Gullies gullies = sample_gullies(
      {gully_cells * cell, seed, lattice, terrain.fields.sample(FieldId::slope_east, lattice),
       terrain.fields.sample(FieldId::slope_south, lattice), where_bare(detail.params.detail)});
  for (int i = 0; i < height.size(); ++i) {
    height[i] += gullies.height[i];
    curvature[i] += crest_curvature * gullies.crest[i];
  }
  expose_strata(height, where_bare(detail.strata), float(relief), seed);
  if (detail.params.ledges > 0)
    cut_ledges(height, rockiness(terrain, lattice, where_bare(detail.params.ledges)), lattice,
               seed);
}

}  // namespace

Refiner refine_with_noise(const RefinementTask& task, const Lattice& /*lattice*/) {
  return [task](const Lattice& part, const Grid<float>& /*wild*/) {
    const DrainedTerrain& terrain = task.terrain;
    NaturalGround ground = unrefined_ground(task.unrefined, terrain, part);
    add_detail(task.detail, task.detail.geology.seed, task.relief, terrain, part, ground.height,
               ground.curvature);
    return ground;
  };
}

}  // namespace comarca
