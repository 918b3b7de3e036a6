#include "recipe/settings.h"

#include <fmt/format.h>
#include <locale>

#include <sstream>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/shell_word.h"
#include "recipe/param_json.h"
#include "recipe/versions.h"

namespace comarca {
namespace {

bool is_text(const Param& param) {
  return std::holds_alternative<std::string*>(param.field) ||
         std::holds_alternative<SourceFile*>(param.field) ||
         std::holds_alternative<Colour*>(param.field) ||
         std::holds_alternative<Choice>(param.field);
}

bool is_pair(const Param& param) {
  return std::holds_alternative<glm::dvec2*>(param.field) ||
         std::holds_alternative<Interval*>(param.field);
}

/// Parses a number as people type it, including the forms `.5`, `+2` and `007` that JSON refuses.
/// Returns any other text as a string.
Json typed_number(const std::string& text) {
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  if (std::int64_t whole = 0; stream >> whole && (stream >> std::ws).eof()) return whole;
  stream = std::istringstream(text);
  stream.imbue(std::locale::classic());
  if (double number = 0; stream >> number && (stream >> std::ws).eof()) return number;
  return text;
}

/// Parses the text after a setting's `=` according to the parameter's type.
Json typed_value(const Param& param, const std::string& text) {
  if (is_text(param)) return text;
  if (text.starts_with('[') || text.starts_with('{') || text == "true" || text == "false") {
    return parse_json(text);
  }
  const std::size_t comma = text.find(',');
  if (!is_pair(param) || comma == std::string::npos) return typed_number(text);
  return Json::array({typed_number(text.substr(0, comma)), typed_number(text.substr(comma + 1))});
}

/// Sets a key such as `sketch.2.height`. A stroke is addressed by its index or its name.
void set_in_stroke(const Param& list, const std::string& key, const std::string& text) {
  const std::size_t first_dot = key.find('.');
  const std::size_t last_dot = key.rfind('.');
  const std::string wanted = key.substr(first_dot + 1, last_dot - first_dot - 1);
  const std::string member = key.substr(last_dot + 1);
  Json strokes = value_of(list, {});
  for (std::size_t i = 0; i < strokes.size() && last_dot > first_dot; ++i) {
    if (wanted != std::to_string(i) && wanted != strokes[i].value("name", "")) continue;
    const bool words = member == "name" || member == "layer" || member == "species" ||
                       member == "biome" || member == "form" || member == "rule";
    const bool is_place = (member == "from" || member == "by") && !text.starts_with('[');
    strokes[i][member] = words ? Json(text) : typed_value(list, is_place ? "[" + text + "]" : text);
    return assign(list, std::string(list.key), strokes, {});
  }
  throw InputError(
      fmt::format("'{}' names no key of a stroke. Write {}.N.KEY, with a stroke's number or name",
                  key, list.key));
}

/// Appends a setting for each value that differs. Lists of strokes, and lists whose length differs,
/// are set whole.
void collect_changes(const Json& from, const Json& to, const std::string& path,
                     std::vector<std::string>& settings) {
  if (from == to) return;
  const bool items_match =
      to.is_array() && to.size() == from.size() && to[0].is_object() && !to[0].contains("points");
  if (to.is_object() || items_match) {
    auto before = from.begin();
    for (const auto& [key, member] : to.items()) {
      collect_changes(*before++, member, join_key(path, key), settings);
    }
  } else {
    settings.push_back(path + "=" + (to.is_string() ? to.get<std::string>() : to.dump()));
  }
}

}  // namespace

void apply_setting(const Params& params, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(fmt::format("a setting is written key=value, not '{}'", setting));
  }
  const std::string key(setting.substr(0, equals));
  const std::string list = key.substr(0, key.find('.'));
  if (list != key && std::ranges::count(stroke_list_keys, list) > 0) {
    return set_in_stroke(find_param(as_group(params), "", list), key,
                         std::string(setting.substr(equals + 1)));
  }
  const Param param = find_param(as_group(params), "", key);
  assign(param, key, typed_value(param, std::string(setting.substr(equals + 1))), ".");
}

std::vector<std::string> settings_between(Recipe from, Recipe to) {
  std::vector<std::string> settings;
  collect_changes(value_of(as_group(describe(from)), "."), value_of(as_group(describe(to)), "."),
                  "", settings);
  return settings;
}

std::string command_line_for(const Recipe& recipe) {
  std::string shortest;
  for (std::string name : preset_names(recipe.version)) {
    name += fmt::format("@{}", recipe.version);
    std::string command = "comarca export --preset " + name;
    for (const std::string& setting : settings_between(preset(name), recipe)) {
      command += " --set " + shell_word(setting, is_windows ? Shell::command_prompt : Shell::posix);
    }
    if (shortest.empty() || command.size() < shortest.size()) shortest = command;
  }
  return shortest + " -o world";
}

}  // namespace comarca
