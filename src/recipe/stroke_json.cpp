#include "recipe/stroke_json.h"

#include <fmt/format.h>

#include "core/base/error.h"

namespace comarca {
namespace {

StrokeKind read_kind(const Json& value, const std::string& path, StrokeRole role) {
  std::vector<std::string> names;
  for (int i = 0; i < stroke_kinds; ++i) {
    const auto kind = StrokeKind(i);
    const bool named = value == info_of(kind).name;
    if (named && may_be_in(role, kind)) return kind;
    if (named) {
      const char* list = is_sketchable(kind) ? R"("sketch" or "revisions")"
                         : is_edit(kind)     ? R"("edits")"
                                             : R"("revisions")";
      throw InputError(fmt::format("{}: a {} stroke belongs in {}", path, value.dump(), list));
    }
    if (may_be_in(role, kind)) names.emplace_back(info_of(kind).name);
  }
  reject_name(path + ".kind", value.is_string() ? value.get<std::string>() : value.dump(), names);
}

/// The keys that a stroke of this kind may have.
std::vector<std::string> keys_of(StrokeKind kind, StrokeRole role) {
  using enum StrokeKind;
  const StrokeInfo& info = info_of(kind);
  std::vector<std::string> keys{"kind", "name", "hidden", "points"};
  if (info.heights != Heights::none) keys.emplace_back("height");
  if (info.has_width) keys.emplace_back("width");
  if (is_edit(kind)) keys.emplace_back("strength");
  if (info.target != nullptr) keys.emplace_back(info.target);
  if (role != StrokeRole::revision) return keys;
  keys.emplace_back("reach");
  const bool is_built = kind == village || kind == castle;
  if (is_built) keys.emplace_back("from");
  if (is_built || kind == reroll) keys.emplace_back("seed");
  if (is_built || kind == lake || kind == river || kind == road) keys.emplace_back("pinned");
  if (kind == village) keys.emplace_back("houses");
  if (kind == shift) keys.emplace_back("by");
  return keys;
}

Stroke read_stroke(const Json& value, int index, StrokeRole role) {
  const std::string path = fmt::format("{}.{}", stroke_list_keys[int(role)], index);
  if (!value.is_object() || !value.contains("kind"))
    throw InputError(path + R"(: a stroke is written {"kind": ..., "points": [[x, z], ...]})");
  Stroke stroke{read_kind(value["kind"], path, role)};
  stroke.is_revision = role == StrokeRole::revision;
  const auto read = [&](const Json& from, const std::string& key, Binding field) {
    assign({"", "", std::move(field), "", Rank::more, within(-1e8, 1e8)},
           stroke.title(index) + ": " + key, from, {});
  };
  if (value.contains("name")) read(value["name"], "name", &stroke.name);
  const std::vector<std::string> keys = keys_of(stroke.kind, role);
  for (const auto& [key, member] : value.items()) {
    if (std::ranges::count(keys, key) == 0) {
      throw InputError(fmt::format("{} has no key '{}'.{} Its keys are {}", stroke.title(index),
                                   key, suggestion(key, keys), fmt::join(keys, ", ")));
    }
    if (key == "hidden") read(member, key, &stroke.hidden);
    if (key == "width") read(member, key, &stroke.width);
    if (key == "strength") read(member, key, &stroke.strength);
    if (key == "reach") read(member, key, &stroke.reach);
    if (key == "from") read(member, key, &stroke.from.emplace());
    if (key == "by") read(member, key, &stroke.by);
    if (key == "seed") read(member, key, &stroke.seed);
    if (key == "houses") read(member, key, &stroke.houses);
    if (key == "pinned") read(member, key, &stroke.pinned);
    if (const char* target = info_of(stroke.kind).target; target != nullptr && key == target)
      read(member, key, &stroke.target);
    if (key != "points" && key != "height") continue;
    for (const Json& item : member.is_array() ? member : Json::array({member})) {
      const bool plain_pair =
          item.is_array() && item.size() == 2 && item[0].is_number() && item[1].is_number();
      if (key == "height") {
        read(item, key, &stroke.heights.emplace_back());
      } else if (plain_pair) {
        stroke.points.emplace_back(item[0].get<double>(), item[1].get<double>());
      } else {
        throw InputError(stroke.title(index) +
                         ": points must be a list of pairs, as in [[x, z], [x, z]]");
      }
    }
  }
  return stroke;
}

}  // namespace

Json strokes_json(const Strokes& strokes) {
  Json list = Json::array();
  for (int i = 0; i < strokes.size(); ++i) {
    const Stroke& stroke = strokes[i];
    const StrokeInfo& info = info_of(stroke.kind);
    Json item{{"kind", info.name}};
    if (!stroke.name.empty()) item["name"] = stroke.name;
    if (stroke.hidden) item["hidden"] = true;
    Json& points = item["points"] = Json::array();
    for (const glm::dvec2 point : stroke.points) points.push_back({point.x, point.y});
    if (info.heights != Heights::none)
      item["height"] = stroke.heights.size() == 1 ? Json(stroke.heights[0]) : Json(stroke.heights);
    if (info.has_width) item["width"] = stroke.width;
    if (stroke.strength != 1) item["strength"] = stroke.strength;
    if (!stroke.target.empty()) item[info.target] = stroke.target;
    if (stroke.from) item["from"] = {stroke.from->x, stroke.from->y};
    if (stroke.kind == StrokeKind::shift) item["by"] = {stroke.by.x, stroke.by.y};
    if (stroke.houses != 0) item["houses"] = stroke.houses;
    if (stroke.seed != 0 || stroke.kind == StrokeKind::reroll) item["seed"] = stroke.seed;
    if (stroke.reach != default_reach) item["reach"] = stroke.reach;
    if (stroke.pinned) item["pinned"] = true;
    list.push_back(std::move(item));
  }
  return list;
}

Strokes read_strokes(const Json& list, StrokeRole role) {
  std::vector<Stroke> strokes;
  for (const Json& item : list) strokes.push_back(read_stroke(item, int(strokes.size()), role));
  return Strokes(std::move(strokes));
}

}  // namespace comarca
