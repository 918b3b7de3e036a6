// Each target's writer.
#pragma once

#include "export/kit.h"

namespace comarca {

void write_generic(const ExportFolder& out);
void write_unity(const ExportFolder& out);
void write_unreal(const ExportFolder& out);
void write_godot(const ExportFolder& out);
void write_blender(const ExportFolder& out);
void write_tiled(const ExportFolder& out);

/// One for all tiles, since a Unity project may define the class only once.
void write_unity_script(const fs::path& folder, StagedFiles& files);

}  // namespace comarca
