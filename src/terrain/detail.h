// Forms finer than the simulation's grid. They are functions of position, so a large export or a
// close view has detail where it would otherwise have blur.
#pragma once

#include "core/hash.h"
#include "core/math.h"

#include <vector>

namespace comarca {

struct Gullies {
  float height;  ///< metres to add
  float crest;   ///< -1 in a gully to 1 on a rib
};

/// Gullies that run down slopes, the widest `wavelength` apart. Those that samples `spacing` apart
/// could not show are left out. Neighbouring places are quickest one after the other.
class GullyNoise {
 public:
  GullyNoise(double wavelength, double spacing, Hash seed);
  Gullies at(glm::dvec2 place, glm::vec2 gradient, float depth);

 private:
  struct Octave {
    double frequency;
    float height;  ///< of its ribs on a slope of 1, in metres
    float shown;
    Hash seed;
    glm::dvec2 corner{1e300};  ///< of the cell last visited, whose four corners have these:
    glm::vec4 turns{0};
    glm::vec4 phases{0};

    glm::vec2 ribs(glm::dvec2 place, glm::vec2 across);
  };
  std::vector<Octave> octaves_;
};

/// What level beds of hard and soft rock add to `height`. The sum never falls as `height` rises,
/// so water still runs the same way.
float strata_at(float height, float relief, float hardness, Hash seed);

}  // namespace comarca
