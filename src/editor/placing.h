#pragma once

#include <vector>

#include "world/region.h"

namespace comarca {

/// The castles or the villages of a recipe, which are placed by hand in the same way.
struct Placing {
  /// `kind` is a castle or a village. The recipe must outlive the result.
  Placing(PlaceKind kind, Recipe& recipe, const Region& region);

  /// Hands all that are sited over to the user, so that editing one does not move the others.
  void pin_all();
  /// Hands over the one that stands within `reach` of a place, and says whether there is one. A
  /// village keeps its size only in its rank, so the larger ones are handed over with it.
  bool pin_near(glm::dvec2 place, double reach);

  int& count;
  std::vector<glm::dvec2>& placed;
  double leeway;
  double radius;       ///< metres of dry ground that one needs round its middle
  double least_apart;  ///< metres
  std::size_t most;
  bool endless;
  bool ranked;  ///< their order decides their sizes
  std::vector<glm::dvec2> shown;
};

}  // namespace comarca
