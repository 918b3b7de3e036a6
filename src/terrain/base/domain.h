// The extent and resolution of a solve.
#pragma once

#include "core/pipeline/key.h"

namespace comarca {

/// The area that one solve covers: a whole bounded map, or one region of an endless world.
struct Domain {
  Lattice grid;     ///< the finest lattice; each coarser erosion level doubles its spacing
  double spacing;   ///< metres: the finest level to solve. A coarse one lacks only small valleys
  Box solved;       ///< the simulated area; water leaves the land over its border
  Box kept;         ///< the part of `solved` that the result covers; the rest is a margin
  Box owned;        ///< the part where settlements are built
  glm::dvec2 tile;  ///< metres: the size of the land that a recipe's counts and shares refer to

  double tile_side() const { return std::max(tile.x, tile.y); }
  Lattice lattice() const { return lattice_around(solved, spacing); }
  Lattice kept_lattice() const { return lattice_around(kept, spacing); }
};

inline auto members_of(const Domain& domain) {
  const auto& [grid, spacing, solved, kept, owned, tile] = domain;
  return std::tie(grid, spacing, solved, kept, owned, tile);
}

}  // namespace comarca
