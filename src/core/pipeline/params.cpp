#include "core/pipeline/params.h"

#include <fmt/format.h>

#include "core/base/error.h"

namespace comarca {
namespace {

Hash mix_number(Hash state, double value) { return mix(state, std::bit_cast<Hash>(value)); }

Hash hash_value(Hash state, const Param& param) {
  return std::visit(
      Overloaded{
          [&](const auto* whole) { return mix(state, Hash(*whole)); },
          [&](double* number) { return mix_number(state, *number); },
          [&](glm::dvec2* pair) { return mix_number(mix_number(state, pair->x), pair->y); },
          [&](Interval* ends) { return mix_number(mix_number(state, ends->low), ends->high); },
          [&](Colour* colour) { return mix(mix(state, colour->r), colour->g, colour->b); },
          [&](std::string* text) { return mix(state, *text); },
          [&](SourceFile* file) { return mix(mix(state, file->path.string()), file->digest); },
          [&](const StrokeList& list) {
            return mix(mix(state, list.strokes->key), list.strokes->names_key());
          },
          [&](const Choice& choice) { return mix(state, *choice.index); },
          [&](const Group& group) { return hash_values(state, group.members); },
          [&](const List& list) {
            for (int i = 0; i < list.size(); ++i) state = hash_value(state, list.item(i));
            return mix(state, list.size());
          },
      },
      param.field);
}

}  // namespace

std::string join_key(std::string_view parent, std::string_view key) {
  return fmt::format("{}{}{}", parent, parent.empty() ? "" : ".", key);
}

std::string* name_of(const Param& param) {
  const auto* group = std::get_if<Group>(&param.field);
  const bool named = group != nullptr && group->members.front().key == "name";
  return named ? std::get<std::string*>(group->members.front().field) : nullptr;
}

void for_each_file(const Param& param, const std::string& path,
                   const std::function<void(const std::string& key, SourceFile& file)>& visit) {
  if (const auto* file = std::get_if<SourceFile*>(&param.field);
      file != nullptr && !(*file)->empty())
    visit(path, **file);
  if (const auto* group = std::get_if<Group>(&param.field)) {
    for (const Param& member : group->members)
      for_each_file(member, join_key(path, member.key), visit);
  }
  if (const auto* list = std::get_if<List>(&param.field)) {
    for (int i = 0; i < list->size(); ++i)
      for_each_file(list->item(i), join_key(path, std::to_string(i)), visit);
  }
}

std::string limits_text(const Param& param) {
  return fmt::format("{:.10g} to {:.10g}{}{}", param.limits.low, param.limits.high,
                     param.unit.empty() ? "" : " ", param.unit);
}

void check_limits(const Param& param, const std::string& path) {
  const auto check = [&](double value) {
    if (value >= param.limits.low && value <= param.limits.high) return;
    throw InputError(
        fmt::format("{}: {:.10g} is outside its limits, {}", path, value, limits_text(param)));
  };
  std::visit(Overloaded{
                 [](const auto& /*unbounded*/) {},
                 [&](int* whole) { check(*whole); },
                 [&](double* number) { check(*number); },
                 [&](glm::dvec2* pair) {
                   check(pair->x);
                   check(pair->y);
                 },
                 [&](Interval* ends) {
                   check(ends->low);
                   check(ends->high);
                   if (ends->low <= ends->high) return;
                   throw InputError(fmt::format("{}: the lower end, {}, is above the upper, {}",
                                                path, ends->low, ends->high));
                 },
                 [&](const Group& group) {
                   for (const Param& member : group.members) {
                     check_limits(member, join_key(path, member.key));
                   }
                 },
                 [&](const List& list) {
                   check(list.size());
                   for (int i = 0; i < list.size(); ++i) {
                     check_limits(list.item(i), join_key(path, std::to_string(i)));
                   }
                 },
             },
             param.field);
}

Hash hash_values(Hash state, const Params& params) {
  for (const Param& param : params) state = hash_value(state, param);
  return state;
}

}  // namespace comarca
