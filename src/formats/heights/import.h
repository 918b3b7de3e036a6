// Heightmap files in the place of the noise.
#pragma once

#include "formats/heights/source.h"
#include "world/recipe.h"

namespace comarca {

/// Whether the file's extension is that of a heightmap format.
bool is_heightmap_name(const fs::path& file);

/// `import` with `files` in the place of its own, and without what was said of those alone. If they
/// lie in one of our exports, it has their width and row order from there.
ImportParams with_files(ImportParams import, const std::vector<fs::path>& files);

/// Makes the files of `import` the recipe's base land, and fits the map to them: its proportions
/// and resolution, and its metres if they have them. The shaping that was meant for noise is
/// switched off. Returns what was assumed.
std::vector<std::string> adopt_heightmap(Recipe& recipe, ImportParams import);

/// Brings `import.heights` up to date with the other keys. If the files' range has changed, the
/// map's floor and relief follow.
void load_import(Recipe& recipe);

}  // namespace comarca
