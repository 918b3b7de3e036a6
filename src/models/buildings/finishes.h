// Textures and texture coordinates that reproduce the procedural patterns of
// shaders/buildings/building.frag in game engines.
#pragma once

#include <map>

#include "core/geometry/picture.h"
#include "models/mesh.h"
#include "models/surfaces.h"

namespace comarca {

/// The width in metres that one repeat of a finish's texture covers.
constexpr float finish_size = 3.2F;

/// A tileable greyscale texture of a finish, to be multiplied by a surface's colour.
Picture finish_picture(Finish finish);

/// Splits `mesh` into one indexed mesh for each finish. The texture coordinates keep courses of
/// stone and tile horizontal.
std::map<Finish, Surface> split_by_finish(const Mesh& mesh);

}  // namespace comarca
