#include "recipe/reference.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "recipe/param_json.h"
#include "recipe/versions.h"

namespace comarca {
namespace {

/// Describes the values that a parameter accepts.
std::string values_of(const Param& param) {
  return std::visit(
      Overloaded{
          [&](const auto& /*bounded*/) { return limits_text(param); },
          [&](glm::dvec2* /*pair*/) { return "a pair, " + limits_text(param); },
          [&](Interval* /*ends*/) { return "low and high, " + limits_text(param); },
          [](bool* /*flag*/) { return std::string("`true`, `false`"); },
          [](std::int64_t* /*seed*/) { return std::string("any 64-bit integer"); },
          [](Colour* /*colour*/) { return std::string("`#rrggbb`"); },
          [](std::string* /*text*/) { return std::string("text"); },
          [](SourceFile* /*file*/) { return std::string("a file"); },
          [](const Choice& choice) { return fmt::format("`{}`", fmt::join(choice.names, "`, `")); },
      },
      param.field);
}

/// Appends a Markdown table row for each key under `param`. Lists of named items are reset to show
/// a new item's defaults.
void add_rows(const Param& param, const std::string& path, std::string& text) {
  if (const auto* group = std::get_if<Group>(&param.field)) {
    for (const Param& member : group->members) add_rows(member, join_key(path, member.key), text);
    return;
  }
  const auto* list = std::get_if<List>(&param.field);
  const std::string value = fmt::format("`{}`", value_of(param, {}).dump());
  if (list != nullptr) {
    list->resize(0);
    list->resize(1);
  }
  const bool of_groups = list != nullptr && name_of(list->item(0)) != nullptr;
  text += fmt::format("| `{}` | {} | {} | {} |\n", path, of_groups ? "" : value, values_of(param),
                      param.help);
  if (of_groups) add_rows(list->item(0), path + ".N", text);
}

}  // namespace

std::string parameter_reference() {
  std::string text =
      "# Parameters\n\n"
      "Printed by `comarca keys`. A key that a recipe of the newest version leaves out takes the "
      "value\n"
      "shown, which is that of the `default` preset.\n"
      "`N` is an item's number or name, and its values are those of a new "
      "item.\n";
  Recipe recipe = preset("default");
  for (const Param& section : describe(recipe)) {
    text += fmt::format("\n## {}\n\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n",
                        section.label);
    add_rows(section, std::string(section.key), text);
  }
  return text;
}

std::string timings_json(const std::map<std::string, double>& stages, double total) {
  std::string text = "{";
  for (const auto& [stage, milliseconds] : stages)
    text += fmt::format("\"{}\": {:.2f}, ", stage, milliseconds);
  return text + fmt::format("\"total\": {:.2f}}}", total);
}

}  // namespace comarca
