#pragma once

#include "mesh/mesh.h"
#include "settlement/roads.h"

namespace comarca {

/// A curtain wall with battlements, towers, a gatehouse, a keep and houses, by the castle's seed.
/// All of it stands within the castle's radius, on foundations that reach well under the ground.
Mesh build_castle(const Castle& castle);

/// Stone arches under the road, with parapets.
Mesh build_bridge(const Bridge& bridge, double road_width);

}  // namespace comarca
