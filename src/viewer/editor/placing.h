// Placing castles and villages by hand.
#pragma once

#include <vector>

#include "world/region.h"

namespace comarca {

/// A common interface to a recipe's castles or its villages, which are placed in the same way.
struct SitePlacement {
  /// `kind` must be `castle` or `village`. The recipe must outlive this object.
  SitePlacement(PlaceKind kind, Recipe& recipe, const Region& region);

  /// Copies the generated sites into `placed`, so that editing one does not move the others. Does
  /// nothing in an endless world.
  void pin_all();
  /// Copies the site within `reach` metres of `place` into `placed`, and returns false if there is
  /// none. A village's size follows from its rank, so all larger villages are copied with it.
  bool pin_near(glm::dvec2 place, double reach);

  int& count;                       ///< the recipe's number of sites to generate
  std::vector<glm::dvec2>& placed;  ///< the recipe's hand-placed sites, in metres
  double leeway;       ///< metres that a placed site may be moved to find better ground
  double radius;       ///< metres of dry ground that a site needs around its centre
  double least_apart;  ///< the least distance between placed sites, in metres
  std::size_t most;    ///< the limit on the number of sites
  bool endless;
  bool ranked;                    ///< whether the order of the sites decides their sizes
  std::vector<glm::dvec2> shown;  ///< all sites of the displayed world, generated and placed
};

}  // namespace comarca
