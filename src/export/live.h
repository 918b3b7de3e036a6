// The export of a Godot project that makes its land as the game runs.
#pragma once

#include "export/export.h"

namespace comarca {

/// Writes the add-on, the recipe with its files, and a scene. Throws if the add-on's binaries have
/// not been built.
ExportReport export_live(const Recipe& recipe, const ExportRequest& request, Job& job);

}  // namespace comarca
