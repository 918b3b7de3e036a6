#include "viewer/editor/note_controls.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "recipe/param_json.h"

namespace comarca {
namespace {

/// The control of a key such as `markers.2.count`, labelled as "Camp > Count".
std::optional<ShownNote::Control> control_of(std::string_view key, Param param) try {
  ShownNote::Control control;
  std::string group;
  for (std::size_t first = 0, end = 0; first < key.size(); first = end + 1) {
    end = std::min(key.find('.', first), key.size());
    const std::string_view word = key.substr(first, end - first);
    const bool is_item = std::holds_alternative<List>(param.field);
    param = find_param(param, "", word);
    const std::string* name = is_item ? name_of(param) : nullptr;
    group = std::exchange(control.label, name != nullptr ? *name : std::string(param.label));
    control.query = join_key(control.query, name != nullptr ? *name : word);
  }
  if (group.empty()) return {};
  if (group != control.label) control.label = fmt::format("{} > {}", group, control.label);
  return control;
} catch (const InputError&) {
  return {};  // notes also quote the names of tools and of choices
}

}  // namespace

ShownNote with_controls(std::string_view note, Recipe recipe) {
  const Param all = as_group(describe(recipe));
  ShownNote shown;
  for (bool is_quoted = false; !note.empty(); is_quoted = !is_quoted) {
    const std::string_view part = note.substr(0, note.find('`'));
    note.remove_prefix(std::min(part.size() + 1, note.size()));
    const std::optional<ShownNote::Control> control =
        is_quoted ? control_of(part, all) : std::nullopt;
    if (control) shown.controls.push_back(*control);
    shown.text +=
        is_quoted ? fmt::format("\"{}\"", control ? control->label : part) : std::string(part);
  }
  return shown;
}

}  // namespace comarca
