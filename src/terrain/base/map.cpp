#include "terrain/base/map.h"

namespace comarca {

Params describe(MapParams& p) {
  using enum Rank;
  return {
      {"size", "Size", &p.size, "Width from west to east, and depth from north to south.", main,
       within(1, 1e6), "m", slider(128, 16384)},
      {"relief", "Relief", &p.relief, "The span of heights.", main, within(0.01, 20000), "m",
       slider(5, 3000)},
      {"endless", "Endless", &p.endless,
       "The world goes on in every direction. The size is then that of the regions that it is made "
       "in, and counts of castles and trees are for each region.",
       main},
      {"floor", "Floor", &p.floor, "The altitude at which the relief begins. Exports add it.", more,
       within(-20000, 20000), "m", slider(-500, 3000)},
      {"resolution", "Resolution", &p.resolution,
       "Samples along the longer side. It changes how finely the land is sampled, never the land.",
       main, within(2, 32769), "", slider(65, 4097)},
      {"grid", "Simulation grid", &p.grid,
       "Samples along the longer side for erosion, water and roads. Finer is slower, and gives "
       "another landscape in the small.",
       more, within(33, 2049), "", slider(129, 1025)},
  };
}

}  // namespace comarca
