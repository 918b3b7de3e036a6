#pragma once

#include "render/scene/plant_data.h"
#include "render/scene/sheets.h"

namespace comarca {

/// The boulders and fallen trunks within `reach` metres of `centre`, with their feet measured from
/// `origin`. Each follows from its own place alone. The first debris has the kind `first_kind`.
std::vector<Placement> scatter_debris(const Ground& ground, const PaintTexels& paint,
                                      glm::dvec2 centre, double reach, glm::dvec3 origin,
                                      int first_kind);

}  // namespace comarca
