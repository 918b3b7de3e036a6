// Tablelands: what is left of a level bed of hard rock where the streams have not yet cut it away.
#pragma once

#include "erosion/erosion.h"

namespace comarca {

struct MesaParams {
  double height = 0;
  double level = 0.3;
  double cliff = 0.5;
  double buttes = 0.5;
};

Params describe(MesaParams& params);

/// Publishes `scree`.
Land raise_mesas(const MesaParams& params, Hash seed, float relief, Land land);

}  // namespace comarca
