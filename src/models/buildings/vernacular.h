// Chooses building materials. Each village has a vernacular style, which each house varies a
// little.
#pragma once

#include "models/buildings/buildings.h"

namespace comarca {

/// The materials and roof shape of one building.
struct BuildingStyle {
  Material plinth;
  Material lower_wall;  ///< of the ground floor
  Material upper_wall;
  Material timber;
  Material paint;  ///< of the door and shutters
  Material roof;
  float pitch;  ///< rise over run
  float hip;    ///< as in `Roof`
  bool framed;  ///< whether plastered walls are half-timbered
  bool shuttered;
};

/// Draws a style from `random`. All buildings of a village share one kind of stone.
BuildingStyle choose_style(Building::Kind kind, const Village& village, Random& random);

}  // namespace comarca
