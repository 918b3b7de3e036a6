#include "world/sample/ground_source.h"

#include "core/base/parallel.h"

namespace comarca {
namespace {

constexpr int rows_per_band = 64;

struct BuiltSurface {
  Grid<float> height;
  Grid<float> curvature;
  Grid<float> river_depth;
  Ways ways;
};

/// The solved heights with their detail and dunes. The gullies' share is added to `curvature`.
Grid<float> natural_heights(const GroundSource& source, const Lattice& lattice,
                            Grid<float>& curvature) {
  const DrainedTerrain& terrain = *source.terrain;
  Grid<float> height;
  if (terrain.reshaped) {
    height = resample(terrain.height.values, terrain.height.lattice, lattice, Filter::cubic);
  } else {
    height = source.base->sample(lattice);
    if (terrain.fields.has(FieldId::revised)) {
      height =
          map_grids(blend<float, float>, height,
                    resample(terrain.height.values, terrain.height.lattice, lattice, Filter::cubic),
                    terrain.fields.sample(FieldId::revised, lattice));
    }
  }
  if (source.detail)
    add_detail(*source.detail, source.seed, source.relief, terrain, lattice, height, curvature);
  if (source.dunes.cover > 0) {
    height =
        map_grids(std::plus<>(), height,
                  dune_heights(source.dunes, source.climate->downwind, mix(source.seed, "dunes"),
                               lattice, terrain.fields.sample(FieldId::dune_height, lattice)));
  }
  return height;
}

BuiltSurface sample_surface(const GroundSource& source, const Lattice& lattice) {
  const DrainedTerrain& terrain = *source.terrain;
  Grid<float> curvature = terrain.fields.sample(FieldId::curvature, lattice);
  Grid<float> height = natural_heights(source, lattice, curvature);
  const Settlement& settlement = *source.settlement;
  shape_building_sites(settlement, lattice, height);
  Grid<float> river_depth = carve_rivers(
      terrain.rivers, lattice, [&](glm::dvec2 place) { return terrain.still_water_at(place); },
      height);
  Ways ways = lay_ways(settlement, lattice, river_depth, height);
  for (float& h : height) h = std::clamp(h, 0.0F, float(source.relief));

  if (source.edits) sculpt(source, lattice, height);
  return {std::move(height), std::move(curvature), std::move(river_depth), std::move(ways)};
}

/// Samples some rows of `ground`, with a rim of one sample for their gradients.
void sample_band(const GroundSource& source, int begin, int end, SampledGround& ground) {
  const DrainedTerrain& terrain = *source.terrain;
  const Lattice lattice = ground.lattice.part(0, begin, ground.lattice.cols, end - begin).grown(1);
  const auto [height, curvature, river_depth, ways] = sample_surface(source, lattice);

  ground.crops.paste(
      sample_crops(source.settlement->parcels, source.edits ? source.edits->strokes : Strokes(),
                   lattice.grown(-1)),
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

SampledGround sample_source(const GroundSource& source, const Lattice& lattice, Job& job) {
  const int cols = lattice.cols;
  const int rows = lattice.rows;
  SampledGround ground{lattice,
                       {Unfilled(), cols, rows},
                       {Unfilled(), cols, rows},
                       {Unfilled(), cols, rows},
                       {Unfilled(), cols, rows},
                       {cols, rows},
                       {cols, rows},
                       source.climate,
                       {source.terrain, &source.terrain->fields},
                       {cols, rows}};
  parallel_blocks(rows, rows_per_band, [&](int begin, int end) {
    job.check();
    sample_band(source, begin, end, ground);
  });
  return ground;
}

Grid<float> sample_natural_heights(const GroundSource& source, const Lattice& lattice) {
  Grid<float> curvature(lattice.cols, lattice.rows);
  return natural_heights(source, lattice, curvature);
}

Grid<float> sample_heights(const GroundSource& source, const Lattice& lattice) {
  return sample_surface(source, lattice).height;
}

}  // namespace comarca
