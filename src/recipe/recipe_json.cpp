#include "recipe/recipe_json.h"

#include "core/base/error.h"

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

std::string recipe_text(Recipe recipe, const fs::path& folder) {
  Json document{{"version", recipe.version}};
  document.update(value_of(as_group(describe(recipe)), folder));
  return pretty_json(document);
}

}  // namespace comarca
