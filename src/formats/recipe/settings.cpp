#include "formats/recipe/settings.h"

#include <fmt/format.h>

#include <sstream>

#include "core/error.h"
#include "formats/recipe/param_json.h"
#include "formats/recipe/versions.h"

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

void apply_setting(const Params& params, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(fmt::format("a setting is written key=value, not '{}'", setting));
  }
  const std::string key(setting.substr(0, equals));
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
      command += " --set " + shell_word(setting);
    }
    if (shortest.empty() || command.size() < shortest.size()) shortest = command;
  }
  return shortest + " -o world";
}

}  // namespace comarca
