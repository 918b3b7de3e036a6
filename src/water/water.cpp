#include "water/water.h"

#include "core/parallel.h"
#include "water/terrain_fields.h"

namespace comarca {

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
  };
}

Terrain add_water(const Land& land, const WaterTask& task, Job& job) {
  const WaterParams& params = task.params;
  const Lattice& lattice = task.lattice;
  Terrain terrain{land.height, lattice, {}, {lattice}, params.sea_height(task.relief), {}, {}};

  job.report("Filling lakes", 0);
  Field ground{lattice, land.height.crop(lattice)};
  const Floors floors(task.trunks, lattice);
  Mask outlets = find_outlets(ground.values, terrain.sea_level);
  floors.mark(outlets, ground.values);
  Hollows hollows = find_lakes(ground, outlets, task.trunks != nullptr ? 1 : params.lakes);
  terrain.lake_level = lake_levels(hollows);

  job.report("Tracing rivers", 0.4F);
  const Grid<std::uint32_t> flow_bias = make_flow_bias(lattice, mix(task.seed, "rivers"));
  Grid<float> drained = ground.values;
  fill_to_drain(drained, outlets, flow_bias, float(lattice.spacing) * 2e-4F);
  Drainage drainage;
  drain(drained, outlets, flow_bias, drainage);
  if (task.silt_up) {
    ground.values =
        map_grids([](float bed, float silt, float lake) { return lake > no_water ? bed : silt; },
                  ground.values, drained, terrain.lake_level);
    terrain.height.values.paste(ground.values,
                                int(lattice.first_col - land.height.lattice.first_col),
                                int(lattice.first_row - land.height.lattice.first_row));
  }
  if (params.rivers > 0) {
    const RiverRules rules{task.seed, params.least_area(task.map_area), params.river_width,
                           params.meander, terrain.sea_level};
    Mask on_floor(lattice.cols, lattice.rows);
    floors.mark(on_floor, ground.values);
    const Confluences trunks{task.trunks != nullptr ? task.trunks->rivers : terrain.rivers,
                             on_floor};
    terrain.rivers =
        trace_rivers(ground, drainage, hollows, rules, task.trunks != nullptr ? &trunks : nullptr);
  }
  floors.water(drainage.area);
  terrain.lakes = std::move(hollows.lakes);

  job.report("Tracing rivers", 0.8F);
  terrain.fields.publish("sediment", Field{land.height.lattice, land.sediment}.crop(lattice));
  publish_terrain_fields(ground.values, drainage.area, terrain.lake_level, terrain.fields);
  return terrain;
}

}  // namespace comarca
