#include "surface/landscape.h"

#include "core/parallel.h"
#include "erosion/strata.h"
#include "noise/gullies.h"

namespace comarca {
namespace {

constexpr int rows_per_band = 64;
constexpr float crest_curvature = 0.2F;  // that a rib adds to the curvature field
constexpr double gully_cells = 5.5;      // the widest gullies, in cells of the simulation's grid

/// `amount`, where the ground is too steep for soil.
Grid<float> rockiness(const Terrain& terrain, const Lattice& lattice, const Grid<float>& amount) {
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

/// Adds gullies and strata to the solved heights, and the gullies' share to `curvature`.
void add_detail(const Landscape& landscape, const Detail& detail, const Lattice& lattice,
                Grid<float>& height, Grid<float>& curvature) {
  const Terrain& terrain = *landscape.terrain;
  const Grid<float> bareness = terrain.fields.sample(FieldId::bareness, lattice);
  const auto where_bare = [&](double amount) {
    return map_grids([share = float(amount)](float bare) { return bare * share; }, bareness);
  };
  const Hash seed = mix(landscape.seed, "detail");
  const Gullies gullies = sample_gullies({gully_cells * detail.grid_spacing, seed, lattice,
                                          terrain.fields.sample(FieldId::slope_east, lattice),
                                          terrain.fields.sample(FieldId::slope_south, lattice),
                                          where_bare(detail.params.detail)});
  for (int i = 0; i < height.size(); ++i) {
    height[i] += gullies.height[i];
    curvature[i] += crest_curvature * gullies.crest[i];
  }
  expose_strata(height, where_bare(detail.strata), float(landscape.relief), seed);
  if (detail.params.ledges > 0)
    cut_ledges(height, rockiness(terrain, lattice, where_bare(detail.params.ledges)), lattice,
               seed);
}

struct Surface {
  Grid<float> height;
  Grid<float> curvature;
  Grid<float> river_depth;
  Ways ways;
};

/// The solved heights with their detail and dunes. The gullies' share is added to `curvature`.
Grid<float> natural_heights(const Landscape& landscape, const Lattice& lattice,
                            Grid<float>& curvature) {
  const Terrain& terrain = *landscape.terrain;
  Grid<float> height;
  if (terrain.reshaped) {
    height = resample(terrain.height.values, terrain.height.lattice, lattice, Filter::cubic);
  } else {
    height = landscape.base->sample(lattice);
  }
  if (landscape.detail) add_detail(landscape, *landscape.detail, lattice, height, curvature);
  if (landscape.dunes.cover > 0) {
    height = map_grids(
        std::plus<>(), height,
        dune_heights(landscape.dunes, landscape.climate->downwind, mix(landscape.seed, "dunes"),
                     lattice, terrain.fields.sample(FieldId::dune_height, lattice)));
  }
  return height;
}

Surface sample_surface(const Landscape& landscape, const Lattice& lattice) {
  const Terrain& terrain = *landscape.terrain;
  Grid<float> curvature = terrain.fields.sample(FieldId::curvature, lattice);
  Grid<float> height = natural_heights(landscape, lattice, curvature);
  const Settlement& settlement = *landscape.settlement;
  prepare_sites(settlement, lattice, height);
  Grid<float> river_depth = carve_rivers(terrain.rivers, lattice, height);
  Ways ways = lay_ways(settlement, lattice, river_depth, height);
  for (float& h : height) h = std::clamp(h, 0.0F, float(landscape.relief));

  if (landscape.edits) sculpt(landscape, lattice, height);
  return {std::move(height), std::move(curvature), std::move(river_depth), std::move(ways)};
}

/// Samples some rows of `ground`, with a rim of one sample for their gradients.
void sample_band(const Landscape& landscape, int begin, int end, Ground& ground) {
  const Terrain& terrain = *landscape.terrain;
  const Lattice lattice = ground.lattice.part(0, begin, ground.lattice.cols, end - begin).grown(1);
  const auto [height, curvature, river_depth, ways] = sample_surface(landscape, lattice);

  ground.crops.paste(
      sample_crops(landscape.settlement->parcels,
                   landscape.edits ? landscape.edits->strokes : Strokes(), lattice.grown(-1)),
      0, begin);
  std::vector<int> lake_col(lattice.cols);
  for (int c = 0; c < lattice.cols; ++c) lake_col[c] = terrain.lattice.nearest(lattice.at(c, 0)).x;
  const glm::vec2 unstretch(1, 1 / lattice.stretch);
  for (int row = begin, r = 1; row < end; ++row, ++r) {
    const int lake_row = terrain.lattice.nearest(lattice.at(0, r)).y;
    for (int col = 0, c = 1; col < ground.lattice.cols; ++col, ++c) {
      const float still_water = terrain.still_water_in({lake_col[c], lake_row});
      ground.height(col, row) = height(c, r);
      ground.gradient(col, row) = gradient_at(height, c, r, lattice.spacing) * unstretch;
      ground.water_depth(col, row) = std::max(still_water - height(c, r), river_depth(c, r));
      ground.to_road(col, row) = ways.to_road(c, r);
      ground.ways(col, row) = ways.kinds(c, r);
      ground.curvature(col, row) = to_byte(curvature(c, r));
    }
  }
}

}  // namespace

Params describe(DetailParams& p) {
  return {{"detail", "Fine detail", &p.detail, "Gullies finer than the simulation's grid.",
           Rank::more, within(0, 1)},
          {"ledges", "Ledges", &p.ledges, "Steps of a few metres in steep rock, seen from near by.",
           Rank::more, within(0, 1)}};
}

Ground sample_landscape(const Landscape& landscape, const Lattice& lattice, Job& job) {
  const int cols = lattice.cols;
  const int rows = lattice.rows;
  Ground ground{lattice,
                {Unfilled(), cols, rows},
                {Unfilled(), cols, rows},
                {Unfilled(), cols, rows},
                {Unfilled(), cols, rows},
                {cols, rows},
                {cols, rows},
                landscape.climate,
                {landscape.terrain, &landscape.terrain->fields},
                {cols, rows}};
  parallel_blocks(rows, rows_per_band, [&](int begin, int end) {
    job.check();
    sample_band(landscape, begin, end, ground);
  });
  return ground;
}

Grid<float> sample_natural_heights(const Landscape& landscape, const Lattice& lattice) {
  Grid<float> curvature(lattice.cols, lattice.rows);
  return natural_heights(landscape, lattice, curvature);
}

Grid<float> sample_heights(const Landscape& landscape, const Lattice& lattice) {
  return sample_surface(landscape, lattice).height;
}

}  // namespace comarca
