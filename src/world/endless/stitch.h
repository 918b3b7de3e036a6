// Joins neighbouring regions of an endless world.
#pragma once

#include <vector>

#include "settlement/roads.h"
#include "water/water.h"

namespace comarca {

struct Piece {
  Box core;
  const Terrain& terrain;  ///< reaches at least `blend` past the core
};

/// The grids of `pieces` on `lattice`, without rivers or lakes. They fade into each other over
/// `blend` metres either side of a border. A sample does not depend on `lattice`.
Terrain stitch(const std::vector<Piece>& pieces, const Lattice& lattice, double blend);

/// The same grids on a part of their lattice.
Terrain cropped(Terrain terrain, const Lattice& part);

/// Adds what was built in one region, with its castles numbered on from those of `whole`.
void append(Settlement& whole, const Settlement& part);

}  // namespace comarca
