// Heightmap files in the place of the noise.
#pragma once

#include "formats/files.h"
#include "world/recipe.h"

namespace comarca {

/// Whether the file's extension is that of a heightmap format.
bool is_heightmap_name(const fs::path& file);

/// Makes `file` the recipe's base land, and fits the map to it: its proportions and resolution,
/// and its metres if it has them. The shaping that was meant for noise is switched off.
void adopt_heightmap(Recipe& recipe, const fs::path& file);

/// Brings `import.heights` up to date with the other fields.
void load_import(ImportParams& import);

}  // namespace comarca
