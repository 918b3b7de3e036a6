#include "formats/recipe/recipe_file.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/platform.h"
#include "formats/heights/import.h"
#include "formats/raster/png.h"

namespace comarca {
namespace {

/// Reads the "version" key. Throws InputError if it is newer than this release.
int version_from(const Json& value) {
  int version = 0;
  assign({"version", "", &version, "", Rank::more, within(1, 1e6)}, "version", value, {});
  if (version <= format_version) return version;
  throw InputError(fmt::format("version: {} is newer than this Comarca, which reads up to {}",
                               version, format_version));
}

}  // namespace

OpenedRecipe parse_recipe(std::string_view text, const fs::path& folder, const std::string& base) {
  Json document = parse_json(text);
  const bool is_manifest = document.contains("columns") && document.contains("recipe");
  if (is_manifest) document = Json(document["recipe"]);
  const bool versioned = document.contains("version");
  const int version = versioned ? version_from(document["version"]) : 1;
  if (versioned) document.erase("version");

  OpenedRecipe opened{preset(base, version), {}, is_manifest};
  assign(as_group(describe(opened.recipe)), "", document, folder);
  opened.recipe.version = std::max(opened.recipe.version, version);
  if (!versioned) {
    opened.notes.push_back(fmt::format(
        R"(The recipe has no "version", so it is read as version {}. The newest is {}.)",
        opened.recipe.version, format_version));
  }
  return opened;
}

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

std::string recipe_text(Recipe recipe, const fs::path& folder) {
  Json document{{"version", recipe.version}};
  document.update(value_of(as_group(describe(recipe)), folder));
  return pretty_json(document);
}

void save_recipe(const Recipe& recipe, const fs::path& file) {
  save_file(file, recipe_text(recipe, fs::absolute(file).parent_path()));
}

}  // namespace comarca
