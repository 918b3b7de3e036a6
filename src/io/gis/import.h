// Importing heightmap files as a recipe's base heights, in place of noise.
#pragma once

#include "io/gis/readers/source.h"
#include "recipe/recipe.h"

namespace comarca {

/// Whether the file's extension is that of a heightmap format.
bool is_heightmap_name(const fs::path& file);

/// The files of a Comarca export that give the width and row order of its RAW heightmap.
struct RawExportFiles {
  fs::path world_json;
  fs::path guide;
};

/// Returns the paths of those files, if `heightmap` has the name of an exported RAW file.
std::optional<RawExportFiles> raw_export_files(const fs::path& heightmap);

/// Returns `import` with its files replaced by `files`, which must not be empty, and with the keys
/// that described the old files reset. A RAW file inside a Comarca export takes its width and row
/// order from that export.
ImportParams with_files(ImportParams import, const std::vector<fs::path>& files);

/// Makes the files of `import` the recipe's base heights, and fits the map's proportions and
/// resolution to them, as well as its size and relief if they are in metres. Resets the shaping,
/// which is meant for noise. Returns messages on what was assumed.
std::vector<std::string> adopt_heightmap(Recipe& recipe, ImportParams import);

/// Reloads `import.heights` if the files or the import's keys have changed. If the files' range of
/// heights has changed, adjusts the map's floor and relief to match.
void load_import(Recipe& recipe);

}  // namespace comarca
