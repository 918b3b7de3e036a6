#include "world/patch.h"

#include "core/parallel.h"
#include "erosion/strata.h"
#include "noise/gullies.h"
#include "settlement/grading.h"

namespace comarca {
namespace {

constexpr int rows_per_band = 64;
constexpr double gully_cells = 5.5;  // the widest gullies, in cells of the simulation's grid

/// Adds gullies and strata to the solved heights, and the gullies' share to `curvature`.
void add_detail(const Region& region, const Lattice& lattice, Grid<float>& height,
                Grid<float>& curvature) {
  const Terrain& terrain = *region.terrain;
  const Grid<float> bareness = terrain.fields.sample("bareness", lattice);
  const auto where_bare = [&](double amount) {
    return map_grids([share = float(amount)](float bare) { return bare * share; }, bareness);
  };
  const Recipe& recipe = region.recipe;
  const Hash seed = mix(region.seed(), "detail");
  const Gullies gullies = sample_gullies({gully_cells * recipe.map.solve_lattice().spacing, seed,
                                          lattice, terrain.fields.sample("slope_east", lattice),
                                          terrain.fields.sample("slope_south", lattice),
                                          where_bare(recipe.erosion.detail)});
  for (int i = 0; i < height.size(); ++i) {
    height[i] += gullies.height[i];
    curvature[i] += 0.2F * gullies.crest[i];
  }
  expose_strata(height, where_bare(recipe.erosion.strata), float(recipe.map.relief), seed);
}

/// Samples some rows of `ground`, with a rim of one sample for their gradients.
void sample_band(const Region& region, int begin, int end, Ground& ground) {
  const Terrain& terrain = *region.terrain;
  const Lattice lattice = ground.lattice.part(0, begin, ground.lattice.cols, end - begin).grown(1);
  Grid<float> curvature = terrain.fields.sample("curvature", lattice);

  Grid<float> height;
  if (region.recipe.erosion.enabled || has_trunks(region.recipe)) {
    height = resample(terrain.height.values, terrain.height.lattice, lattice, Filter::cubic);
  } else {
    height = region.base->sample(lattice);
  }
  if (region.recipe.erosion.enabled) add_detail(region, lattice, height, curvature);
  level_ground(region.settlement->castles, lattice, height);
  const Grid<float> river_depth = carve_rivers(terrain.rivers, lattice, height);
  const Grid<glm::vec2> to_road = lay_roads(*region.settlement, lattice, river_depth, height);
  for (float& h : height) h = std::clamp(h, 0.0F, float(region.recipe.map.relief));

  std::vector<int> lake_col(lattice.cols);
  for (int c = 0; c < lattice.cols; ++c) lake_col[c] = terrain.lattice.nearest(lattice.at(c, 0)).x;
  Grid<std::uint8_t>& refined_curvature = ground.refined_fields.at("curvature");
  const glm::vec2 unstretch(1, 1 / lattice.stretch);
  for (int row = begin, r = 1; row < end; ++row, ++r) {
    const std::span<const float> lakes =
        terrain.lake_level.row(terrain.lattice.nearest(lattice.at(0, r)).y);
    for (int col = 0, c = 1; col < ground.lattice.cols; ++col, ++c) {
      const float still_water = std::max(terrain.sea_level, lakes[lake_col[c]]);
      ground.height(col, row) = height(c, r);
      ground.gradient(col, row) = gradient_at(height, c, r, lattice.spacing) * unstretch;
      ground.water_depth(col, row) = std::max(still_water - height(c, r), river_depth(c, r));
      ground.to_road(col, row) = to_road(c, r);
      refined_curvature(col, row) = to_byte(curvature(c, r));
    }
  }
}

}  // namespace

Ground sample_ground(const Region& region, const Lattice& lattice, Job& job) {
  const int cols = lattice.cols;
  const int rows = lattice.rows;
  Ground ground{lattice,
                {cols, rows},
                {cols, rows},
                {cols, rows},
                {cols, rows},
                {region.terrain, &region.terrain->fields},
                {{"curvature", {cols, rows}}}};
  parallel_blocks(rows, rows_per_band, [&](int begin, int end) {
    job.check();
    sample_band(region, begin, end, ground);
  });
  return ground;
}

Grid<Weights> sample_weights(const Region& region, const Ground& ground) {
  const Recipe& recipe = region.recipe;
  return weigh_layers(recipe.layers, ground, recipe.map.relief, recipe.sea_level(),
                      mix(region.seed(), "layers"));
}

Grid<CoverDensity> sample_cover(const Region& region, const Ground& ground,
                                const Grid<Weights>& weights) {
  return cover_density(region.recipe.cover, region.recipe.layers, ground, weights,
                       region.woods->canopy, region.settlement->road_width, region.seed());
}

}  // namespace comarca
