#include "erosion/erosion.h"

#include "core/parallel.h"
#include "erosion/deposition.h"
#include "erosion/floors.h"
#include "erosion/incision.h"
#include "erosion/network.h"

namespace comarca {
namespace {

/// Without erosion, the planned water is all that is done to the base land.
Land uneroded_land(const ErosionTask& task) {
  const Lattice lattice = task.domain.lattice();
  Land land{{lattice, task.base(lattice)}, {lattice}, false};
  land.fields.publish(FieldId::sediment, {lattice.cols, lattice.rows});
  if (task.planned.lakes != Lakes::planned) return land;
  Grid<float>& height = land.height.values;
  fill_hollows(height, RiverFloors(task.planned, lattice).pin_outlets(height, task.sea_level));
  sink_basins(land.height, task.planned.basins, task);
  land.reshaped = true;
  return land;
}

}  // namespace

Params describe(ErosionParams& p) {
  using enum Rank;
  return {
      {"enabled", "Erode", &p.enabled, "Off, heights come straight from the noise.", main},
      {"strength", "Strength", &p.strength, "How deeply running water cuts.", main, within(0, 1)},
      {"valley_size", "Valley size", &p.valley_size,
       "Forms smaller than this are water's work; larger ones stay as the noise made them.", main,
       within(1, 1e5), "m", slider(50, 2000)},
      {"talus_angle", "Talus angle", &p.talus_angle, "The steepest slope that loose rock holds.",
       main, within(5, 80), "degrees", slider(15, 60)},
      {"sediment", "Sediment", &p.sediment, "How much settles as flat valley floors and fans.",
       main, within(0, 1)},
      {"soil", "Soil", &p.soil, "Deep soil rounds the hills, the low ones first.", more,
       within(0, 1)},
      {"strata", "Rock strata", &p.strata,
       "Hard beds of rock stand out as cliffs and benches and, near 1, as plateaus.", more,
       within(0, 1)},
      {"basins", "Basins", &p.basins, "Hollows scooped into valley floors, where lakes can lie.",
       more, within(0, 1)},
      {"method", "Method", Choice(&p.method, {"incision", "steady_state"}),
       "`steady_state` has smooth faces and branching valleys, which stay in place under these "
       "sliders. `incision` is steeper and more grooved."},
  };
}

Grid<float> ErosionTask::base(const Lattice& lattice) const {
  return planned_base(base_land, planned, lattice);
}

Land erode(const ErosionParams& params, Hash seed, float relief, float sea_level,
           const Domain& domain, const BaseLand& base, const Waterways& planned, Job& job) {
  const ErosionTask task{params, seed, relief, sea_level, domain, base, planned};
  return params.enabled ? incise(task, job) : uneroded_land(task);
}

}  // namespace comarca
