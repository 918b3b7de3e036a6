// The entry point and main loop of the interactive viewer.
#pragma once

#include "io/files.h"
#include "recipe/recipe.h"

namespace comarca {

/// Opens the window, and returns when it is closed. `file` is where the recipe came from, if
/// anywhere.
void run_viewer(const Recipe& recipe, const fs::path& file, bool print_timings);

}  // namespace comarca
