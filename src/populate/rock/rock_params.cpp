#include "populate/rock/rock_params.h"

namespace comarca {

Params describe(RockParams& p) {
  using enum Rank;
  return {
      {"crags", "Crags", &p.crags,
       "How much of the steep ground stands up as meshes of rock. At 0 there are no tors or fallen "
       "blocks either.",
       main, within(0, 1)},
      {"type", "Rock", Choice(&p.type, {rock_type_names.begin(), rock_type_names.end()}),
       "Granite is massive and rounded, limestone is blocky, and sandstone has thin beds that "
       "overhang. The colour is that of the rock layer.",
       main},
      {"slope", "Crags from", &p.slope, "The slope at which crags begin.", main, within(25, 80),
       "degrees"},
      {"size", "Crag size", &p.size,
       "A factor on the width of crags and the thickness of their beds.", more, within(0.5, 2)},
      {"tors", "Tors", &p.tors, "How many towers of rock stand on crests and summits.", main,
       within(0, 1)},
      {"blocks", "Fallen blocks", &p.blocks, "How many lie under the crags.", main, within(0, 1)},
      {"waterfalls", "Waterfalls", &p.waterfalls,
       "Whether steep rivers fall from ledges into pools.", main}};
}

Params describe(CaveParams& p) {
  using enum Rank;
  return {{"count", "Caves", &p.count,
           "How many open at the foot of a cliff or a steep slope. In an endless world, about so "
           "many in a region.",
           main, within(0, 64), "", slider(0, 16)},
          {"width", "Passage width", &p.width, "Chambers are about three times as wide.", main,
           within(3, 10), "m"},
          {"length", "Cave length", &p.length, "Of the main passage, as far as the hill has room.",
           main, within(40, 200), "m"}};
}

Params describe(ArchParams& p) {
  using enum Rank;
  return {{"count", "Arches", &p.count,
           "How many stand off headlands or on thin ridges. In an endless world, about so many in "
           "a region.",
           main, within(0, 64), "", slider(0, 16)},
          {"span", "Span", &p.span, "From the middle of one leg to that of the other.", main,
           within(20, 70), "m"}};
}

}  // namespace comarca
