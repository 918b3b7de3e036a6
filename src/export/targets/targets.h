// Each target's writer.
#pragma once

#include "export/parts.h"

namespace comarca {

void write_generic(const ExportFolder& out);
void write_unity(const ExportFolder& out);
void write_unreal(const ExportFolder& out);
void write_godot(const ExportFolder& out);
void write_blender(const ExportFolder& out);
void write_tiled(const ExportFolder& out);

/// The files at the top of an export, which all its tiles share. `out` is the whole of it.
void write_unity_scripts(const ExportFolder& out);
void write_godot_project(const ExportFolder& out);

/// The four layers that HTerrain gets, and for every layer the one of those that stands in for it.
struct FourLayers {
  std::vector<int> chosen;
  std::array<int, max_layers> channel_of{};
};
FourLayers choose_four_layers(const Recipe& recipe, Job& job);

}  // namespace comarca
