// Scatters boulders and fallen trunks. They stand in for scatter rules in a recipe that has none,
// and exist only in the viewer.
#pragma once

#include "viewer/render/scene/clipmap.h"
#include "viewer/render/scene/plant_data.h"

namespace comarca {

/// The boulders and fallen trunks within `reach` metres of `centre`, with positions relative to
/// `origin`. Each depends only on its own location, so it stays put when `centre` moves.
/// `first_kind` is the mesh index of the first `Debris`.
std::vector<Placement> scatter_debris(const SampledGround& ground, const PaintTexels& paint,
                                      glm::dvec2 centre, double reach, glm::dvec3 origin,
                                      int first_kind);

}  // namespace comarca
