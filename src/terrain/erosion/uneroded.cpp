#include "terrain/erosion/uneroded.h"

#include "terrain/hydrology/basins.h"
#include "terrain/hydrology/river_floors.h"

namespace comarca {

ErodedHeights leave_uneroded(const ErosionParams& params, Seed seed, float relief, float sea_level,
                             const Domain& domain, const BaseLand& base, const Waterways& planned) {
  const ErosionTask task{params, seed, relief, sea_level, domain, base, planned};
  const Lattice lattice = task.domain.lattice();
  ErodedHeights land{{lattice, task.base(lattice)}, {lattice}, false};
  land.fields.publish(FieldId::sediment, {lattice.cols, lattice.rows});
  if (task.planned.lakes != Lakes::planned) return land;
  Grid<float>& height = land.height.values;
  fill_hollows(height, RiverFloors(task.planned, lattice).pin_outlets(height, task.sea_level));
  sink_basins(land.height, task.planned.basins, task);
  land.reshaped = true;
  return land;
}

}  // namespace comarca
