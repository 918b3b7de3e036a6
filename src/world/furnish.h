// Adds objects and rock to a world that is shown.
#pragma once

#include "world/generator.h"

namespace comarca {

/// It remembers its survey, so that a changed rule costs only itself. For one thread at a time.
class Furnisher {
 public:
  /// Brings the objects and the rock of `world` up to date, for a camera that looks at `focus`.
  /// Returns whether they changed.
  bool furnish(World& world, glm::dvec2 focus, Job& job);
  /// Whether that would need no new survey.
  bool is_quick(const World& world, glm::dvec2 focus) const {
    return scatterer_.surveyor.has_surveyed(world.detailed().region, world.scattered_area(focus));
  }

 private:
  ObjectScatterer scatterer_;
  Keyed<Crags> crags_;
};

}  // namespace comarca
