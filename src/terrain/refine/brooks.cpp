#include "terrain/refine/brooks.h"

namespace comarca {

std::vector<BrookStrip> brook_strips(const std::vector<StreamLayer>& layers, const Box& area) {
  constexpr double widening = 1.2;  // metres that the coarsest lattice with brooks adds to them
  std::vector<BrookStrip> strips;
  for (const StreamLayer& layer : layers) {
    const Streams& streams = *layer.streams;
    const Lattice& lattice = streams.height.lattice;
    if (!layer.box().grown(2 * lattice.spacing).overlaps(area)) continue;
    streams.brooks.for_each([&](const Reach& reach) {
      if (!area.contains(reach.from + layer.shift)) return;
      const double swing = stream_swing_cells * lattice.spacing *
                           bilinear(streams.wander, lattice.cell_of(reach.from));
      strips.push_back(
          {{at_height(reach.from + layer.shift, 0.0), at_height(reach.to + layer.shift, 0.0)},
           reach.lower.reach - brook_margin + swing + widening});
    });
  }
  return strips;
}

}  // namespace comarca
