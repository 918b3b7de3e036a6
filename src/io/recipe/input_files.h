// The files that a command reads, and so must neither replace nor remove.
#pragma once

#include <map>

#include "io/gis/gdal.h"
#include "recipe/recipe.h"

namespace comarca {

/// The further files that are read with a heightmap: its sidecars, and what a `.vrt` names.
std::vector<NamedFile> companions_of(const fs::path& heightmap);

/// Every file that the recipe names, each heightmap followed by its companions.
std::vector<fs::path> files_read_by(Recipe recipe);

class InputFiles {
 public:
  /// `recipe_file` is the file that the recipe was read from, or empty.
  InputFiles(const Recipe& recipe, const fs::path& recipe_file);

  /// Throws an InputError if `output` is one of the inputs, by any path, symbolic or hard link.
  void protect_from(const fs::path& output) const;

 private:
  std::multimap<std::uintmax_t, fs::path> by_size_;  ///< a mosaic may have thousands of files
};

}  // namespace comarca
