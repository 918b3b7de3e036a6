// The continents and seas of an endless world.
#pragma once

#include "terrain/base/constraints.h"

namespace comarca {

/// Splits the endless plane into provinces: warped Voronoi cells on a jittered grid. Each is a
/// catchment that drains to a sea at its centre, so no river is longer than a province is wide.
class Provinces {
 public:
  /// `region` is the width of a region in metres.
  Provinces(Hash seed, double region);

  /// The province that a position lies in.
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

/// The coastline of an endless world: seas at the provinces' centres, and land masses between them.
/// `region` is a region's width in metres. `coast` and `island`, from 0 to 1, both lower the land.
Coastline continent_coastline(Hash seed, double region, double coast, double island);

}  // namespace comarca
