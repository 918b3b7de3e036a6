// Each village builds in its own way, and each house varies that a little.
#pragma once

#include "mesh/buildings/buildings.h"

namespace comarca {

/// What one building is made of.
struct Fabric {
  Material plinth;
  Material lower_wall;  ///< of the ground floor
  Material upper_wall;
  Material timber;
  Material paint;  ///< of its door and shutters
  Material roof;
  float pitch;  ///< rise over run
  float hip;    ///< as in `Roof`
  bool framed;  ///< its plastered walls show their timbers
  bool shuttered;
};

Fabric choose_fabric(Building::Kind kind, const Village& village, Random& random);

}  // namespace comarca
