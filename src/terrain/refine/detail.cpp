#include "terrain/refine/detail.h"

namespace comarca {

Params describe(DetailParams& p) {
  using enum Rank;
  return {{"detail", "Gullies", &p.detail,
           "How deep the gullies and rills are that are finer than the simulation's grid.", more,
           within(0, 1)},
          {"ledges", "Ledges", &p.ledges, "Steps of a few metres in steep rock, seen from near by.",
           more, within(0, 1)},
          {"roughness", "Roughness", &p.roughness,
           "Hummocks and broken rock, with the refinement `streams`.", more, within(0, 1)},
          {"refinement", "Refinement", Choice(&p.method, {"noise", "streams"}),
           "What lies between the samples of the simulation's grid. `streams` finds connected "
           "gullies and brooks down to 0.5 m a sample. `noise` is that of versions 1 and 2."}};
}

NaturalGround unrefined_ground(const Sampler& unrefined, const DrainedTerrain& terrain,
                               const Lattice& lattice) {
  return {unrefined
              ? unrefined(lattice)
              : resample(terrain.height.values, terrain.height.lattice, lattice, Filter::cubic),
          terrain.fields.sample(FieldId::curvature, lattice)};
}

}  // namespace comarca
