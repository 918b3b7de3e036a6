#include "world/sample/ground_source.h"

#include "core/base/parallel.h"
#include "world/methods.h"

namespace comarca {
namespace {

constexpr int rows_per_band = 64;

struct BuiltSurface {
  NaturalGround ground;  ///< with the final heights
  Grid<float> river_depth;
  Ways ways;
};

/// The heights of land that erosion has not reshaped, which are finer than the solver's. Empty for
/// all other land.
Sampler unreshaped_heights(const GroundSource& source) {
  const DrainedTerrain& terrain = *source.terrain;
  if (terrain.reshaped) return {};
  return [&source, &terrain](const Lattice& lattice) {
    Grid<float> height = source.base->sample(lattice);
    if (!terrain.fields.has(FieldId::revised)) return height;
    return map_grids(
        blend<float, float>, height,
        resample(terrain.height.values, terrain.height.lattice, lattice, Filter::cubic),
        terrain.fields.sample(FieldId::revised, lattice));
  };
}

/// The solved heights with their refinement and dunes, on the parts of `lattice`.
Refiner natural_refiner(const GroundSource& source, const Lattice& lattice) {
  const DrainedTerrain& terrain = *source.terrain;
  const Sampler unreshaped = unreshaped_heights(source);
  Refiner refiner = [unreshaped, &terrain](const Lattice& part, const Grid<float>& /*wild*/) {
    return unrefined_ground(unreshaped, terrain, part);
  };
  if (source.detail)
    refiner = refinement(source.detail->params.method)(
        {*source.detail, source.relief, terrain, unreshaped}, lattice);
  if (source.dunes.cover == 0) return refiner;
  return [refiner, &source, &terrain](const Lattice& part, const Grid<float>& wild) {
    const Grid<float> sand = terrain.fields.sample(FieldId::dune_height, part);
    // Under dunes of this share of their full height, all small forms are gone.
    constexpr float buried = 0.4F;
    NaturalGround ground = refiner(
        part, wild.empty()
                  ? wild
                  : map_grids([](float share,
                                 float dune) { return share * smoothstep(buried, 0.0F, dune); },
                              wild, sand));
    ground.height = map_grids(std::plus<>(), ground.height,
                              dune_heights(source.dunes, source.climate->downwind,
                                           mix(source.seed, "dunes"), part, sand));
    return ground;
  };
}

constexpr double brook_spacing = 2.1;  // metres: coarser lattices show no water in brooks

/// Sinks the beds of the brooks that the lattice resolves, and adds their water to `depths`. Roads
/// cross them on culverts.
void fill_brooks(const Lattice& lattice, const Ways& ways, NaturalGround& ground,
                 Grid<float>& depths) {
  constexpr float deepest = 0.22F;     // metres
  constexpr float shore_grade = 0.8F;  // of `depths`, at the water's edge
  constexpr float culvert = 1.5F;      // metres beyond the paving
  // A brook narrower than the samples would fall apart into puddles, so it is widened or left dry.
  constexpr double widened_samples = 0.6;
  if (ground.in_brook.empty() || lattice.spacing > brook_spacing) return;
  const auto widening = float(widened_samples * lattice.spacing);
  for (int i = 0; i < depths.size(); ++i) {
    if (ground.in_brook[i] <= -brook_margin) continue;
    const float inside =
        std::min(ground.in_brook[i] + widening * saturate(ground.in_brook[i] + brook_margin),
                 gap_to_way(ways.to_road[i], ways.kinds[i]) - culvert);
    const float depth = std::min(shore_grade * inside, deepest);
    if (depths[i] < 0) ground.height[i] -= std::max(depth, 0.0F);
    depths[i] = std::max(depths[i], depth);
  }
}

/// Leaves a strip of grass where a brook runs through a field. `in_brook` has a rim of one sample.
void clear_brooksides(const Grid<float>& in_brook, double spacing, Grid<CropSample>& crops) {
  constexpr float strip = 2;  // metres
  if (in_brook.empty() || spacing > brook_spacing) return;
  for (int row = 0; row < crops.rows(); ++row) {
    for (int col = 0; col < crops.cols(); ++col) {
      const float ashore = -in_brook(col + 1, row + 1);
      std::uint8_t& depth = crops(col, row).depth;
      if (depth > 0 && ashore < brook_margin)
        depth = std::min(
            depth, to_byte(0.5F + (ashore - strip) / (2 * CropSample::reach * float(spacing))));
    }
  }
}

BuiltSurface sample_surface(const GroundSource& source, const Refiner& refiner,
                            const Lattice& lattice) {
  const DrainedTerrain& terrain = *source.terrain;
  const Settlement& settlement = *source.settlement;
  NaturalGround ground = refiner(
      lattice, source.has_small_forms ? wildness(settlement, terrain.lattice.spacing, lattice)
                                      : Grid<float>());
  Grid<float>& height = ground.height;
  shape_building_sites(settlement, source.seed.period, lattice, height);
  RiverBeds beds = carve_rivers(
      terrain.rivers, lattice, [&](glm::dvec2 place) { return terrain.still_water_at(place); },
      terrain.has_banks ? std::optional(source.seed) : std::nullopt, height);
  if (!beds.bars.empty() && !ground.mud.empty()) {
    ground.gravel = map_grids([](float old, float bar) { return std::max(old, bar); },
                              ground.gravel, beds.bars);
    ground.mud =
        map_grids([](float old, float bar) { return old * (1 - bar); }, ground.mud, beds.bars);
  }
  Ways ways = lay_ways(settlement, lattice, beds.depth, height);
  fill_brooks(lattice, ways, ground, beds.depth);
  for (float& h : height) h = std::clamp(h, 0.0F, float(source.relief));

  if (source.edits) sculpt(source, lattice, height);
  return {std::move(ground), std::move(beds.depth), std::move(ways)};
}

/// Samples some rows of `ground`, with a rim of one sample for their gradients.
void sample_band(const GroundSource& source, const Refiner& refiner, int begin, int end,
                 SampledGround& ground) {
  const DrainedTerrain& terrain = *source.terrain;
  const Lattice lattice = ground.lattice.part(0, begin, ground.lattice.cols, end - begin).grown(1);
  auto [natural, river_depth, ways] = sample_surface(source, refiner, lattice);
  pave_ways(*source.settlement, *source.climate, lattice, ways.kinds);
  const Grid<float>& height = natural.height;

  Grid<CropSample> crops =
      sample_crops(source.settlement->parcels, source.edits ? source.edits->strokes : Strokes(),
                   lattice.grown(-1));
  clear_brooksides(natural.in_brook, lattice.spacing, crops);
  ground.crops.paste(crops, 0, begin);
  const Grid<float> still_water = terrain.still_water_on(lattice);
  const glm::vec2 unstretch(1, 1 / lattice.stretch);
  for (int row = begin, r = 1; row < end; ++row, ++r) {
    for (int col = 0, c = 1; col < ground.lattice.cols; ++col, ++c) {
      ground.height(col, row) = height(c, r);
      ground.gradient(col, row) = gradient_at(height, c, r, lattice.spacing) * unstretch;
      ground.water_depth(col, row) = std::max(still_water(c, r) - height(c, r), river_depth(c, r));
      ground.to_road(col, row) = ways.to_road(c, r);
      ground.ways(col, row) = ways.kinds(c, r);
      ground.curvature(col, row) = to_byte(natural.curvature(c, r));
      if (!natural.mud.empty())
        ground.deposits(col, row) = {to_byte(natural.gravel(c, r)), to_byte(natural.mud(c, r))};
    }
  }
}

/// Gives the samples on the east (`axis` 0) or south edge of a wrapped map the very bits of those
/// on the opposite edge, from which rounding may have parted them.
void repeat_first_edge(const GroundSource& source, int axis, SampledGround& ground, Job& job) {
  constexpr double slack = 1e-5;  // cells
  const Period period = source.seed.period;
  const Lattice& lattice = ground.lattice;
  glm::ivec2 size(lattice.cols, lattice.rows);
  if (!period.wraps(axis) ||
      std::abs(lattice.cell_of(period.size)[axis] - (size[axis] - 1)) > slack ||
      std::abs(std::remainder(period.size[axis] / lattice.cell_size()[axis], 1)) > slack)
    return;
  glm::ivec2 last(0);
  last[axis] = std::exchange(size[axis], 1) - 1;
  glm::ivec2 first(0);
  first[axis] = last[axis] - period.cells(lattice)[axis];
  ground.paste(first[axis] >= 0
                   ? ground.part(first, size)
                   : sample_source(source, lattice.part(first.x, first.y, size.x, size.y), job),
               last);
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
                       {cols, rows},
                       {cols, rows}};
  const Refiner refiner =
      natural_refiner(source, source.has_small_forms ? lattice.grown(1) : Lattice());
  parallel_blocks(rows, rows_per_band, [&](int begin, int end) {
    job.check();
    sample_band(source, refiner, begin, end, ground);
  });
  for (const int axis : {0, 1}) repeat_first_edge(source, axis, ground, job);
  return ground;
}

SampledGround survey_ground(GroundSource source, const Lattice& lattice, Job& job) {
  source.has_small_forms = false;
  return sample_source(source, lattice, job);
}

Grid<float> sample_natural_heights(const GroundSource& source, const Lattice& lattice) {
  return natural_refiner(source, {})(lattice, {}).height;
}

Grid<float> sample_heights(const GroundSource& source, const Lattice& lattice) {
  const Refiner refiner = natural_refiner(source, lattice);
  Grid<float> height(Unfilled(), lattice.cols, lattice.rows);
  // One more row than a band has, so that a chunk of 2^n + 1 rows is not left a band of one.
  parallel_blocks(lattice.rows, rows_per_band + 1, [&](int begin, int end) {
    const Lattice band = lattice.part(0, begin, lattice.cols, end - begin);
    height.paste(sample_surface(source, refiner, band).ground.height, 0, begin);
  });
  return height;
}

}  // namespace comarca
