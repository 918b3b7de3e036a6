// Rivers and roads as connections between neighbouring cells.
#pragma once

#include "analysis/cells/board.h"
#include "populate/settlement/settlement.h"

namespace comarca {

/// Lays the rivers as trees, each of which ends in the sea, on the rim, or in a lake with no
/// outlet.
void connect_rivers(const std::vector<River>& rivers, Board& board);

/// Lays the roads, and the lanes that lead to a settlement. Ways that run side by side become one.
void connect_roads(const Settlement& settlement, Board& board);

}  // namespace comarca
