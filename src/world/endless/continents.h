// The largest forms of an endless world.
#pragma once

#include "terrain/base/constraints.h"

namespace comarca {

/// The endless plane, split into provinces. Each drains to a sea at its centre, so that no river is
/// longer than a province is wide.
class Provinces {
 public:
  /// `region` is the width of a region in metres.
  Provinces(Hash seed, double region);

  struct Nearest {
    glm::ivec2 province;
    double distance;  ///< to its centre, in province widths
  };
  Nearest nearest(glm::dvec2 place) const;

  /// A box that holds all of a province.
  Box bounds_of(glm::ivec2 province) const;

  Hash seed() const { return seed_; }
  /// Metres between neighbouring centres, on average.
  double width() const { return width_; }

 private:
  Hash seed_;
  double width_;
};

/// Seas at the provinces' centres, and land masses between them. `coast` and `island`, from 0 to 1,
/// both make more of the world lie low.
Coastline continent_coastline(Hash seed, double region, double coast, double island);

}  // namespace comarca
