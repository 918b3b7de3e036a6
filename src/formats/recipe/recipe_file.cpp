#include "formats/recipe/recipe_file.h"

#include <fmt/format.h>

#include <sstream>

#include "core/assets.h"
#include "core/error.h"
#include "formats/raster/import.h"
#include "formats/raster/pictures.h"
#include "formats/raster/png.h"
#include "formats/recipe/param_json.h"

namespace comarca {
namespace {

constexpr std::uintmax_t most_recipe_bytes = 1U << 20U;

Param root_of(Recipe& recipe) { return {"", "", Group{describe(recipe)}}; }

bool is_text(const Param& param) {
  return std::holds_alternative<std::string*>(param.field) ||
         std::holds_alternative<fs::path*>(param.field) ||
         std::holds_alternative<Colour*>(param.field) ||
         std::holds_alternative<Choice>(param.field);
}

bool is_pair(const Param& param) {
  return std::holds_alternative<glm::dvec2*>(param.field) ||
         std::holds_alternative<Interval*>(param.field);
}

/// A number as people type it, which JSON would refuse as `.5`, `+2` or `007`; else the text.
Json typed_number(const std::string& text) {
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  if (std::int64_t whole = 0; stream >> whole && (stream >> std::ws).eof()) return whole;
  stream = std::istringstream(text);
  stream.imbue(std::locale::classic());
  if (double number = 0; stream >> number && (stream >> std::ws).eof()) return number;
  return text;
}

Json typed_value(const Param& param, const std::string& text) {
  if (is_text(param)) return text;
  if (text.starts_with('[') || text.starts_with('{') || text == "true" || text == "false") {
    return parse_json(text);
  }
  const std::size_t comma = text.find(',');
  if (!is_pair(param) || comma == std::string::npos) return typed_number(text);
  return Json::array({typed_number(text.substr(0, comma)), typed_number(text.substr(comma + 1))});
}

void collect_changes(const Json& from, const Json& to, const std::string& path,
                     std::vector<std::string>& settings) {
  if (from == to) return;
  const bool items_match = to.is_array() && to.size() == from.size() && to[0].is_object();
  if (to.is_object() || items_match) {
    auto before = from.begin();
    for (const auto& [key, member] : to.items()) {
      collect_changes(*before++, member, join_key(path, key), settings);
    }
  } else {
    settings.push_back(path + "=" + (to.is_string() ? to.get<std::string>() : to.dump()));
  }
}

std::string shell_word(std::string_view word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.,=/+-";
  if (word.find_first_not_of(plain) == std::string_view::npos) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

}  // namespace

std::vector<std::string> preset_names() {
  std::vector<std::string> names{"default"};
  for (const auto& [name, bytes] : assets()) {
    const fs::path file(name);
    if (file.parent_path() == "presets" && file.stem() != "default")
      names.push_back(file.stem().string());
  }
  return names;
}

Recipe preset(const std::string& name) {
  const auto file = assets().find("presets/" + name + ".json");
  if (file == assets().end()) reject_name("--preset", name, preset_names());
  Recipe recipe = name == "default" ? Recipe() : preset("default");
  apply_recipe_text(recipe, file->second, ".");
  return recipe;
}

void apply_recipe_text(Recipe& recipe, std::string_view text, const fs::path& folder) {
  Json document = parse_json(text);
  if (document.contains("columns") && document.contains("recipe")) {
    document = Json(document["recipe"]);  // an export's world.json
  }
  if (document.contains("version")) {
    int version = 0;
    assign({"version", "", &version, "", Rank::more, within(1, 1e6)}, "version",
           document["version"], folder);
    if (version > format_version) {
      throw InputError(fmt::format("version: {} is newer than this Comarca, which reads up to {}",
                                   version, format_version));
    }
    document.erase("version");
  }
  assign(root_of(recipe), "", document, folder);
}

void apply_recipe_file(Recipe& recipe, const fs::path& file) {
  if (is_heightmap_name(file) && !carries_recipe(file)) {
    throw InputError(file.string() + " carries no recipe. To use its heights, give it to --import");
  }
  const std::string text = is_heightmap_name(file) ? read_png_text(file, recipe_chunk)
                                                   : read_file(file, most_recipe_bytes);
  try {
    apply_recipe_text(recipe, text, fs::absolute(file).parent_path());
  } catch (const InputError& error) {
    throw InputError(file.string() + ": " + error.what());
  }
}

bool carries_recipe(const fs::path& file) {
  return extension_of(file) == ".png" && !read_png_text(file, recipe_chunk).empty();
}

void apply_setting(const Params& params, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(fmt::format("a setting is written key=value, not '{}'", setting));
  }
  const std::string key(setting.substr(0, equals));
  const Param param = find_param({"", "", Group{params}}, "", key);
  assign(param, key, typed_value(param, std::string(setting.substr(equals + 1))), ".");
}

void prepare(Recipe& recipe) {
  validate(recipe);
  load_import(recipe.import);
  for (const Layer& layer : recipe.layers) {
    for (const fs::path& file : {layer.look.colour_file, layer.look.normal_file}) {
      if (!file.empty()) check_picture(file);
    }
  }
  for (const Species& species : recipe.trees.species) {
    if (!species.look.file.empty()) check_picture(species.look.file);
  }
}

std::string recipe_text(Recipe recipe, const fs::path& folder) {
  Json document{{"version", format_version}};
  document.update(value_of(root_of(recipe), folder));
  return pretty_json(document);
}

void save_recipe(const Recipe& recipe, const fs::path& file) {
  write_file(file, recipe_text(recipe, fs::absolute(file).parent_path()));
}

std::vector<std::string> settings_between(Recipe from, Recipe to) {
  std::vector<std::string> settings;
  collect_changes(value_of(root_of(from), "."), value_of(root_of(to), "."), "", settings);
  return settings;
}

std::string command_line_for(const Recipe& recipe) {
  std::string shortest;
  for (const std::string& name : preset_names()) {
    std::string command = "comarca export --preset " + name;
    for (const std::string& setting : settings_between(preset(name), recipe)) {
      command += " --set " + shell_word(setting);
    }
    if (shortest.empty() || command.size() < shortest.size()) shortest = command;
  }
  return shortest + " -o world";
}

}  // namespace comarca
