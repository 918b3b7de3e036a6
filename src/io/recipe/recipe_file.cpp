#include "io/recipe/recipe_file.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "io/gis/import.h"
#include "io/raster/png.h"

namespace comarca {
OpenedRecipe read_recipe(const fs::path& file, const std::string& base) {
  if (is_heightmap_name(file) && !carries_recipe(file)) {
    throw InputError(utf8_of(file) + " carries no recipe. To use its heights, give it to --import");
  }
  const std::string text = is_heightmap_name(file) ? read_png_text(file, recipe_chunk)
                                                   : read_file(file, most_recipe_bytes);
  try {
    OpenedRecipe opened = parse_recipe(text, fs::absolute(file).parent_path(), base);
    opened.is_from_export |= is_heightmap_name(file);
    return opened;
  } catch (const InputError& error) {
    throw InputError(utf8_of(file) + ": " + error.what());
  }
}

bool carries_recipe(const fs::path& file) {
  return extension_of(file) == ".png" && !read_png_text(file, recipe_chunk).empty();
}

void save_recipe(const Recipe& recipe, const fs::path& file) {
  save_file(file, recipe_text(recipe, fs::absolute(file).parent_path()));
}

}  // namespace comarca
