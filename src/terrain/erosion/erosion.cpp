#include "terrain/erosion/erosion.h"

#include "terrain/erosion/network.h"

namespace comarca {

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
      {"rock_size", "Rock size", &p.rock_size,
       "The rock, and with it the look of the slopes, changes over about this distance. For the "
       "method `fluvial` and the refinement `streams`.",
       more, within(1, 1e5), "m", slider(100, 4000)},
      {"basins", "Basins", &p.basins, "Hollows scooped into valley floors, where lakes can lie.",
       more, within(0, 1)},
      {"steepen_above", "Steepen above", &p.steepen_above,
       "Where `map.relief` is more than this share of `noise.scale`, slopes are steeper in "
       "proportion, so that peaks still reach the relief. At 0 the talus angle limits them.",
       more, within(0, 10), "", slider(0, 1)},
      {"method", "Method", Choice(&p.method, {"incision", "steady_state", "fluvial"}),
       "`fluvial` has curved channels, flat valley floors, and slopes that differ with the rock. "
       "`steady_state` is version 2's, and `incision` version 1's."},
  };
}

Grid<float> ErosionTask::base(const Lattice& lattice) const {
  return planned_base(base_land, planned, lattice);
}

}  // namespace comarca
