// For engines: the patterns of shaders/buildings/building.frag, as pictures.
#pragma once

#include <map>

#include "core/picture.h"
#include "mesh/mesh.h"
#include "mesh/surfaces.h"

namespace comarca {

/// Metres that one repeat of a finish's picture covers.
constexpr float finish_size = 3.2F;

/// A grey picture that tiles, to be multiplied by a surface's colour.
Picture finish_picture(Finish finish);

/// The faces of each finish, with shared corners, and with texture coordinates on which courses run
/// level.
std::map<Finish, Surface> split_by_finish(const Mesh& mesh);

}  // namespace comarca
