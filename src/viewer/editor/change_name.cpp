#include "viewer/editor/change_name.h"

#include <fmt/format.h>

namespace comarca {

namespace {

bool differ(const Param& a, const Param& b) { return hash_values(0, {a}) != hash_values(0, {b}); }

std::string change_of_strokes(const Strokes& before, const Strokes& after) {
  const int first = common_prefix(before, after);
  if (first == before.size() && first == after.size()) return "Rename a stroke";
  const char* verb =
      after.size() > before.size() ? "Add" : (after.size() < before.size() ? "Remove" : "Change");
  const Strokes& longer = after.size() < before.size() ? before : after;
  return fmt::format("{} a {} {}", verb, info_of(longer[first].kind).name,
                     longer[first].pinned        ? "pin"
                     : longer[first].is_revision ? "revision"
                                                 : "stroke");
}

std::string change_of(const Param& before, const Param& after, std::string_view owner);

/// Describes the first difference between two lists: an item added, removed, moved or edited.
std::string change_of_list(const List& before, const List& after, std::string_view label) {
  int first = 0;
  while (first < std::min(before.size(), after.size()) &&
         !differ(before.item(first), after.item(first)))
    ++first;
  const std::string* name = name_of((after.size() < before.size() ? before : after).item(first));
  if (name == nullptr) return std::string(label);
  if (after.size() != before.size())
    return fmt::format("{} {}", after.size() > before.size() ? "Add" : "Remove", *name);
  for (int i = first + 1; i < before.size(); ++i) {
    if (*name_of(before.item(i)) == *name) return fmt::format("{}: Order", label);
  }
  return change_of(before.item(first), after.item(first), *name);
}

/// Describes the difference between two parameters, which must differ. `owner` is the label of the
/// group or list item that holds them or, if they are groups, their own label.
std::string change_of(const Param& before, const Param& after, std::string_view owner) {
  if (const auto* strokes = std::get_if<StrokeList>(&after.field))
    return change_of_strokes(*std::get<StrokeList>(before.field).strokes, *strokes->strokes);
  std::string label =
      owner.empty() ? std::string(after.label) : fmt::format("{}: {}", owner, after.label);
  if (const auto* list = std::get_if<List>(&after.field))
    return change_of_list(std::get<List>(before.field), *list, label);
  const auto* group = std::get_if<Group>(&after.field);
  for (std::size_t i = 0; group != nullptr && i < group->members.size(); ++i) {
    const Param& now = group->members[i];
    const Param& was = std::get<Group>(before.field).members[i];
    if (differ(was, now))
      return change_of(was, now, std::holds_alternative<Group>(now.field) ? now.label : owner);
  }
  return label;
}

}  // namespace

std::string name_of_change(Recipe before, Recipe after) {
  if (before.version != after.version) return "Upgrade";
  if (before.import.file.path != after.import.file.path) return "Import";
  return change_of(as_group(describe(before)), as_group(describe(after)), "");
}

}  // namespace comarca
