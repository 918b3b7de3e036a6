#include "terrain/water/water.h"

#include "core/base/parallel.h"
#include "terrain/hydrology/river_floors.h"
#include "terrain/refine/find_streams.h"
#include "terrain/water/river_mouths.h"
#include "terrain/water/terrain_fields.h"

namespace comarca {

namespace {

/// The surface with every depression filled until it spills, and the drainage over that surface.
struct Spillways {
  Grid<float> surface;
  Drainage drainage;
};

Spillways fill_and_drain(const Field& height, const Mask& outlets, Seed seed) {
  constexpr float spill_grade = 2e-4F;
  const Grid<std::uint32_t> flow_bias = make_flow_bias(height.lattice, seed);
  Spillways spillways{height.values, {}};
  fill_to_drain(spillways.surface, outlets, flow_bias, float(height.lattice.spacing) * spill_grade);
  drain(spillways.surface, outlets, flow_bias, spillways.drainage);
  return spillways;
}

/// The heights with every depression that is not a lake filled with silt up to `brim`.
Grid<float> silted(const Grid<float>& height, const Grid<float>& brim,
                   const Grid<float>& lake_level) {
  return map_grids([](float bed, float silt, float lake) { return lake > no_water ? bed : silt; },
                   height, brim, lake_level);
}

/// Levels the deepest part of each lake's bed with sediment.
void silt_lake_beds(const Hollows& hollows, Grid<float>& height) {
  constexpr float kept_share = 0.4F;   // of a lake's depth
  constexpr float shallowest_bed = 3;  // metres
  std::vector<float> depths(hollows.lakes.size());
  for (int i = 0; i < height.size(); ++i) {
    if (const int lake = hollows.lake_of[i]; lake >= 0)
      depths[lake] = std::max(depths[lake], hollows.filled[i] - height[i]);
  }
  for (int i = 0; i < height.size(); ++i) {
    if (const int lake = hollows.lake_of[i]; lake >= 0)
      height[i] = std::max(height[i],
                           hollows.filled[i] - std::max(kept_share * depths[lake], shallowest_bed));
  }
}

/// The fraction of the depressions that remain as lakes.
double lake_share(const WaterParams& params, Lakes lakes) {
  if (lakes == Lakes::free) return params.lakes;
  return lakes == Lakes::planned ? 1 : 0;
}

/// Crops the heights, lake levels and fields to `part` of their lattice.
DrainedTerrain cropped(DrainedTerrain terrain, const Lattice& part) {
  if (part == terrain.lattice) return terrain;
  const auto crop = [&](Grid<float>& grid) {
    grid = Field{terrain.lattice, std::move(grid)}.crop(part);
  };
  crop(terrain.lake_level);
  for (auto& field : terrain.fields.grids) crop(field.second);
  terrain.height = {part, terrain.height.crop(part)};
  terrain.lattice = terrain.fields.lattice = part;
  return terrain;
}

}  // namespace

Params describe(WaterParams& p) {
  using enum Rank;
  return {
      {"sea_level", "Sea level", &p.sea_level,
       "A share of the relief; 0 is no sea. An endless world has at least 0.02, for its rivers to "
       "end in.",
       main, within(0, 1), "", slider(0, 0.6)},
      {"rivers", "Rivers", &p.rivers, "More makes rivers of smaller streams; 0 is none.", main,
       within(0, 1)},
      {"lakes", "Lakes", &p.lakes, "The share of hollows that remain as lakes, the largest first.",
       main, within(0, 1)},
      {"river_width", "River width", &p.river_width,
       "The width that a river gains by draining one square kilometre.", more, within(0.1, 50), "m",
       slider(1, 25)},
      {"meander", "Meander", &p.meander, "How far rivers wander on flat ground.", more,
       within(0, 1)},
      {"banks", "Banks", &p.banks,
       "How far rivers lie under their valley floors. Above 0 they taper to their heads, and have "
       "pools, riffles, cut banks and gravel bars, and lakes have level beds.",
       more, within(0, 5), "m", slider(0, 2)},
      {"brooks", "Brooks", &p.brooks,
       "More puts water in smaller streams, with the refinement `streams`; 0 is none. They show at "
       "2 m a sample and finer.",
       more, within(0, 1)},
      {"catchment", "Least catchment", &p.catchment,
       "What a stream must drain to be a river, with `rivers` at 0.5. At 0 it is a share of the "
       "map, so that maps of any size have about as many.",
       more, within(0, 1e6), "km²", slider(0, 10)},
  };
}

Grid<float> DrainedTerrain::still_water_on(const Lattice& samples) const {
  std::vector<int> cols(samples.cols);
  for (int col = 0; col < samples.cols; ++col) cols[col] = lattice.nearest(samples.at(col, 0)).x;
  Grid<float> levels(Unfilled(), samples.cols, samples.rows);
  for (int row = 0; row < samples.rows; ++row) {
    const int own_row = lattice.nearest(samples.at(0, row)).y;
    for (int col = 0; col < samples.cols; ++col)
      levels(col, row) = still_water_in({cols[col], own_row});
  }
  return levels;
}

std::size_t memory_use(const DrainedTerrain& terrain) {
  std::size_t bytes = bytes_in(terrain.height.values, terrain.lake_level, terrain.dry) +
                      memory_use(terrain.fields) + memory_use(terrain.rivers) +
                      memory_use(terrain.streams);
  for (const Lake& lake : terrain.lakes) bytes += bytes_in(lake.outline);
  return bytes;
}

std::vector<River> visible_rivers(const WaterParams& params, glm::dvec2 tile,
                                  const Waterways& planned) {
  constexpr double slack = 0.8;  // a coarse plan underestimates the area that a river drains
  std::vector<River> rivers;
  const double narrowest =
      slack * river_width(params.least_area(tile), {0, 0, params.river_width, 0, 0});
  for (const River& river : planned.rivers) {
    if (params.rivers == 0 && river.role != River::Role::drawn) continue;
    if (river.role != River::Role::trunk) {
      rivers.push_back(river);
      continue;
    }
    const auto first =
        std::ranges::find_if(river.widths, [&](double width) { return width >= narrowest; }) -
        river.widths.begin();
    if (first + 2 > std::ssize(river.widths)) continue;
    rivers.push_back({{river.points.begin() + first, river.points.end()},
                      {river.widths.begin() + first, river.widths.end()}});
  }
  return rivers;
}

DrainedTerrain add_water(const WaterParams& params, Seed seed, double relief, const Domain& domain,
                         const ErodedHeights& land, const Waterways& planned,
                         const Grid<float>& runoff, const std::optional<Geology>& geology,
                         Job& job) {
  const Lattice lattice = domain.lattice();
  const float sea_level = params.sea_height(relief);
  const RiverFloors floors(planned, lattice, false);

  job.report("Filling lakes", 0);
  const Field eroded{lattice, land.height.crop(lattice)};
  Mask outlets = find_outlets(eroded.values, sea_level);
  floors.mark(outlets, eroded.values);
  mark_places(outlets, lattice, land.sinks);
  Hollows hollows;
  Spillways spillways;
  side_by_side([&] { spillways = fill_and_drain(eroded, outlets, mix(seed, "rivers")); },
               [&] {
                 hollows =
                     find_lakes(eroded, outlets, lake_share(params, planned.lakes), planned.areas);
               });
  const Grid<float> lake_level = lake_levels(hollows);

  job.report("Tracing rivers", 0.4F);

  Grid<float> area = spillways.drainage.area;
  const Grid<float> rain =
      runoff.empty() ? runoff : Field{land.height.lattice, runoff}.crop(lattice);
  if (!rain.empty()) spillways.drainage.area = gather(spillways.drainage, rain);
  Field ground =
      land.reshaped ? Field{lattice, silted(eroded.values, spillways.surface, lake_level)} : eroded;
  if (params.banks > 0 && land.reshaped) silt_lake_beds(hollows, ground.values);
  std::vector<River> rivers;
  if (params.rivers > 0) {
    const RiverRules rules{
        seed,        params.least_area(domain.tile), params.river_width, params.meander, sea_level,
        params.banks};
    Mask on_floor(lattice.cols, lattice.rows);
    floors.mark(on_floor, ground.values);
    rivers = trace_rivers(ground, spillways.drainage, hollows, rules, planned, on_floor);
    for (River& river : rivers) {
      if (river.outfall == on_map(river.points.back()) && ends_in_the_sea(river, ground, sea_level))
        extend_to_open_sea(river, ground, sea_level);
    }
  }
  std::ranges::move(visible_rivers(params, domain.tile, planned), std::back_inserter(rivers));

  job.report("Tracing rivers", 0.8F);
  floors.set_drainage_area(area);
  Fields fields{lattice};
  for (const auto& [id, values] : land.fields.grids)
    fields.publish(id, Field{land.fields.lattice, values}.crop(lattice));
  std::vector<StreamLayer> streams;
  const Grid<float> sediment = fields.at(FieldId::sediment);
  side_by_side(
      [&] {
        if (!geology) return;
        const StreamSite site{ground,
                              lake_level,
                              sediment,
                              geology->weakness(ground),
                              rain,
                              rivers,
                              sea_level,
                              params.brook_area(),
                              params.river_width};
        streams.push_back(
            {std::make_shared<const Streams>(find_streams(site, domain.kept_lattice(), seed))});
      },
      [&] { publish_terrain_fields(ground.values, area, lake_level, fields); });

  return cropped(
      {land.height.with(ground), land.reshaped, lattice, lake_level, std::move(fields), sea_level,
       hollows.lakes, std::move(rivers), land.dry, std::move(streams), params.banks > 0},
      domain.kept_lattice());
}

}  // namespace comarca
