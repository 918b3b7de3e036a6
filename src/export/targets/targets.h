// The writer of each export target. Each writes the files of one folder or tile.
#pragma once

#include "export/parts.h"

namespace comarca {

void write_generic(const ExportFolder& out);
void write_unity(const ExportFolder& out);
void write_unreal(const ExportFolder& out);
void write_godot(const ExportFolder& out);
void write_blender(const ExportFolder& out);
void write_tiled(const ExportFolder& out);

/// These write the files at the top of an export, which all tiles share. `out` is the whole export.
void write_unity_project(const ExportFolder& out);
void write_godot_project(const ExportFolder& out);
/// Writes the scripts and shaders into `folder`, and the scene and the project's file if they are
/// missing.
void write_godot_scripts(const ExportFolder& out, const std::string& folder,
                         std::string_view scene);
/// Makes Godot ship a file as it is, without importing it.
void keep_unchanged(const ExportFolder& out, fs::path file);

/// The recipe's layers, reduced to the four that Godot's HTerrain plug-in can draw.
struct FourLayers {
  std::vector<int> chosen;                   ///< the layer index of each channel
  std::array<int, max_layers> channel_of{};  ///< for each layer, the channel that stands in for it
};
/// Chooses the four by the area that they cover and by how distinct their colours are.
FourLayers choose_four_layers(const Recipe& recipe, Job& job);

}  // namespace comarca
