#pragma once

#include "core/key.h"

namespace comarca {

/// The ground that one solve covers.
struct Domain {
  Lattice grid;     ///< the finest samples of a map or region; erosion's levels are its halvings
  double spacing;   ///< metres: the level to stop at. A coarse one lacks only the smallest valleys
  Box solved;       ///< water leaves the land over its rim
  Box kept;         ///< the part of that which is wanted; the rest is a margin
  Box owned;        ///< where things are built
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
