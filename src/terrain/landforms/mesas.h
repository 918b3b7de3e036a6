// Mesas and buttes: the remains of a level bed of hard caprock that streams have cut into.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

/// The recipe's mesa settings. `describe` gives their meanings, units and limits.
struct MesaParams {
  double height = 0;
  double level = 0.3;
  double cliff = 0.5;
  double dip = 0;
  double buttes = 0.5;
};

Params describe(MesaParams& params);

/// Raises the land above the caprock level into flat tops with cliffs and scree aprons. Publishes
/// the field `scree`.
ErodedHeights raise_mesas(const MesaParams& params, Seed seed, float relief, ErodedHeights land);

}  // namespace comarca
