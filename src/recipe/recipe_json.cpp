#include "recipe/recipe_json.h"

#include "core/base/error.h"
#include "core/base/text.h"

namespace comarca {
namespace {

/// Releases up to this one told names apart that differ only in the case of letters outside ASCII.
constexpr int last_version_with_ascii_names = 2;

/// Numbers each of the `items` of `opened` whose name is an earlier one's in another case.
template <class Item>
void rename_case_twins(std::vector<Item>& items, OpenedRecipe& opened) {
  std::map<std::string, std::string> taken;  // names, by their folded forms
  for (Item& item : items) {
    const auto [twin, is_new] = taken.try_emplace(folded_case(item.name), item.name);
    if (is_new || lower_case(twin->second) == lower_case(item.name)) continue;
    const Recipe before = opened.recipe;
    const std::string old = item.name;
    const auto is_named_so = [&](const Item& other) {
      return folded_case(other.name) == folded_case(item.name);
    };
    for (int number = 2; std::ranges::count_if(items, is_named_so) > 1; ++number)
      item.name = fmt::format("{} {}", old, number);
    follow_renames(before, opened.recipe);
    opened.notes.push_back(fmt::format("'{}' differs from '{}' only in case, and is now '{}'.", old,
                                       twin->second, item.name));
  }
}

}  // namespace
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
  if (versioned && version <= last_version_with_ascii_names) {
    if (opened.recipe.identity == Identity::stable) rename_case_twins(opened.recipe.layers, opened);
    rename_case_twins(opened.recipe.trees.species, opened);
  }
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
