// The colours of sun and sky, from Rayleigh scattering (air), Mie scattering (haze) and ozone
// absorption. The constants are those of Hillaire 2020; multiple scattering is only estimated.
#pragma once

#include "core/base/math.h"
#include "core/geometry/grid.h"

namespace comarca {

/// The light of sun and sky for one elevation of the sun. Colours are linear, scaled so that a
/// white surface facing a high sun has about 3. All are brightened as the sun sinks, to imitate the
/// eye's adaptation.
struct Daylight {
  /// A lookup table of the sky's radiance. The column is the sine of half the azimuth from the sun,
  /// and the row the square root of the sine of the elevation; both run from 0 to 1.
  Grid<glm::vec4> sky;
  glm::vec3 sun;        ///< direct sunlight on a surface that faces the sun
  glm::vec3 cloud_sun;  ///< direct sunlight at cloud height, where the sun sets later
  glm::vec3 skylight;   ///< light from the sky on level ground
  glm::vec3 sunward;    ///< extra skylight on a wall that faces the sun over one that faces away
};

/// Computes the daylight by ray marching. `sun_height` is the sine of the sun's elevation.
Daylight daylight_at(float sun_height);

}  // namespace comarca
