// The colours of sun and sky, from scattering by air, haze and ozone. The constants are those of
// Hillaire 2020; light that is scattered more than once is only estimated.
#pragma once

#include "core/grid.h"
#include "core/math.h"

namespace comarca {

/// Linear light, in units in which a white surface that faces a high sun has about 3. All of it is
/// brightened as the sun sinks, as an eye would adapt.
struct Daylight {
  /// The sky's radiance. A column is the sine of half the bearing from the sun, and a row the
  /// square root of the sine of the elevation; both run from 0 to 1.
  Grid<glm::vec4> sky;
  glm::vec3 sun;        ///< on a surface that faces it
  glm::vec3 cloud_sun;  ///< the same at the clouds' height, which it reaches for longer
  glm::vec3 skylight;   ///< on level ground
  glm::vec3 sunward;    ///< what a wall that faces the sun gets from the sky over one that does not
};

/// `sun_height` is the sine of the sun's elevation.
Daylight daylight_at(float sun_height);

}  // namespace comarca
