// What Godot's Terrain3D plug-in, version 1.0, needs besides its maps.
#pragma once

#include "export/raster_pass.h"

namespace comarca {

/// The settings of Terrain3D's importer for one export or tile. All tiles share the first two.
struct Terrain3dImport {
  double vertex_spacing;  ///< metres
  int region_size;        ///< vertices
  glm::dvec2 position;    ///< whole metres
  glm::dvec2 corner;      ///< metres: where the land's north-west corner then lies in Godot
};

/// Works out the importer's settings. The land keeps its coordinates if Terrain3D allows. Otherwise
/// it begins at the origin, or is centred there if it is too large for that.
Terrain3dImport plan_terrain3d_import(const ExportFolder& out);

/// Writes each layer's colour and normal textures as DDS, once for all tiles.
void write_terrain3d_textures(const ExportFolder& out);

}  // namespace comarca
