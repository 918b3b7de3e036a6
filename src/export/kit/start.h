#pragma once

#include "settlement/settlement.h"
#include "surface/ground.h"

namespace comarca {

struct Start {
  glm::dvec2 place;
  glm::dvec2 facing;
};

/// Where a walk should begin: on a road or lane that leads into the largest village or to a castle,
/// or else on gentle, dry ground near the middle.
Start find_start(const Ground& ground, const Settlement& settlement);

}  // namespace comarca
