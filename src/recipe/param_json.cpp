#include "recipe/param_json.h"

#include <fmt/format.h>

#include <charconv>
#include <set>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "recipe/stroke_json.h"

namespace comarca {
namespace {

namespace fs = std::filesystem;

/// The direct children of a parameter with their keys. A named list item appears under both its
/// index and its name.
std::vector<std::pair<std::string, Param>> children_of(const Param& parent) {
  std::vector<std::pair<std::string, Param>> children;
  if (const auto* group = std::get_if<Group>(&parent.field)) {
    for (const Param& member : group->members) children.emplace_back(member.key, member);
  } else if (const auto* list = std::get_if<List>(&parent.field)) {
    for (int i = 0; i < list->size(); ++i) children.emplace_back(std::to_string(i), list->item(i));
    for (int i = 0; i < list->size(); ++i) {
      if (const std::string* name = name_of(list->item(i)))
        children.emplace_back(*name, list->item(i));
    }
  }
  return children;
}

void collect_keys(const Param& parent, const std::string& path, std::vector<std::string>& keys) {
  for (const auto& [key, child] : children_of(parent)) {
    keys.push_back(join_key(path, key));
    collect_keys(child, join_key(path, key), keys);
  }
}

/// A visitor that assigns one JSON value to one parameter. If the value has the wrong type, throws
/// an InputError that says what was expected.
class Reader {
 public:
  Reader(const Param& param, const std::string& path, const Json& value, const fs::path& folder)
      : param_(param), path_(path), value_(value), folder_(folder) {}

  void operator()(bool* flag) const {
    expect(value_.is_boolean(), "true or false");
    *flag = value_;
  }

  void operator()(int* whole) const {
    expect(value_.is_number() && is_whole(value_) && value_ >= param_.limits.low &&
               value_ <= param_.limits.high,
           "a whole number from " + limits_text(param_));
    *whole = value_;
  }

  void operator()(std::int64_t* whole) const {
    const bool fits = value_.is_number_unsigned()
                          ? value_.get<std::uint64_t>() <= std::uint64_t(INT64_MAX)
                          : value_.is_number_integer() || (value_.is_number() && is_whole(value_));
    expect(fits, fmt::format("a whole number from {} to {}", INT64_MIN, INT64_MAX));
    *whole = value_;
  }

  void operator()(double* number) const {
    expect(value_.is_number(),
           "a number from " + limits_text(param_) + ", with a point for decimals");
    *number = value_;
  }

  void operator()(glm::dvec2* pair) const {
    expect(
        value_.is_array() && value_.size() == 2 && value_[0].is_number() && value_[1].is_number(),
        "a pair of numbers from " + limits_text(param_) + ", with a comma between");
    *pair = {value_[0].get<double>(), value_[1].get<double>()};
  }

  void operator()(Interval* ends) const {
    glm::dvec2 pair(0);
    (*this)(&pair);
    *ends = {pair.x, pair.y};
  }

  void operator()(Colour* colour) const {
    const std::string hex = value_.is_string() ? value_.get<std::string>() : "";
    unsigned rgb = 0;
    expect(hex.size() == 7 && hex[0] == '#' &&
               std::from_chars(&hex[1], &hex[7], rgb, 16).ptr == &hex[7],
           "a colour such as \"#80a040\"");
    *colour = {rgb >> 16U, rgb >> 8U & 255U, rgb & 255U};
  }

  void operator()(std::string* text) const {
    expect(value_.is_string(), "text in quotes");
    *text = value_;
  }

  void operator()(SourceFile* file) const {
    expect(value_.is_string(), "a file name in quotes");
    const std::string name = value_;
    *file = {name.empty() ? fs::path()
                          : fs::absolute(folder_ / path_from_utf8(name)).lexically_normal()};
  }

  void operator()(const Choice& choice) const {
    const std::string name = value_.is_string() ? value_.get<std::string>() : shown();
    const auto found = std::ranges::find(choice.names, name);
    if (found == choice.names.end()) reject_name(path_, name, choice.names);
    *choice.index = std::uint8_t(found - choice.names.begin());
  }

  void operator()(const Group& /*group*/) const {
    expect(value_.is_object(), "keys and values in { }");
    for (const auto& [key, member] : value_.items()) {
      if (key.find('.') != std::string::npos) {
        throw InputError(fmt::format(
            R"('{}': a recipe nests its keys, as in {{"noise": {{"scale": 20}}}})", key));
      }
      assign(find_param(param_, path_, key), join_key(path_, key), member, folder_);
    }
  }

  void operator()(const StrokeList& list) const {
    expect(value_.is_array() && double(value_.size()) <= param_.limits.high,
           "a list in [ ] of " + limits_text(param_));
    *list.strokes = read_strokes(value_, list.role);
  }

  void operator()(const List& list) const {
    expect(value_.is_array() && double(value_.size()) <= param_.limits.high,
           "a list in [ ] of " + limits_text(param_));
    list.resize(0);
    list.resize(int(value_.size()));
    for (int i = 0; i < list.size(); ++i) {
      assign(list.item(i), join_key(path_, std::to_string(i)), value_[i], folder_);
    }
  }

 private:
  /// Beyond 2^53, a number with a point or an exponent may already have lost digits.
  static bool is_whole(double number) {
    return number == std::floor(number) && std::abs(number) < 0x1p53;
  }

  /// The value as quoted in an error message.
  std::string shown() const {
    constexpr std::size_t longest = 60;
    const std::string text = value_.dump(-1, ' ', true, Json::error_handler_t::replace);
    return text.size() > longest ? text.substr(0, longest) + "..." : text;
  }

  void expect(bool holds, const std::string& wanted) const {
    if (holds) return;
    throw InputError(
        fmt::format("{}: {} is not {}", path_.empty() ? "the recipe" : path_, shown(), wanted));
  }

  const Param& param_;
  const std::string& path_;
  const Json& value_;
  const fs::path& folder_;
};

std::string pretty(const Json& value, const std::string& indent) {
  const bool nested =
      value.is_object() || (value.is_array() && !value.empty() && value[0].is_object());
  if (!nested) return value.dump(-1, ' ', true, Json::error_handler_t::replace);
  std::string text;
  for (const auto& [key, member] : value.items()) {
    text +=
        fmt::format("{}\n{}  {}{}", text.empty() ? "" : ",", indent,
                    value.is_object() ? pretty(key, "") + ": " : "", pretty(member, indent + "  "));
  }
  return value.is_object() ? "{" + text + "\n" + indent + "}" : "[" + text + "\n" + indent + "]";
}

}  // namespace

std::string pretty_json(const Json& value) { return pretty(value, "") + "\n"; }

Json parse_json(std::string_view text) {
  constexpr int deepest = 16;
  std::vector<std::set<std::string>> keys;
  const auto guard = [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (depth > deepest) throw InputError(fmt::format("values are nested over {} deep", deepest));
    if (event == Json::parse_event_t::object_start) keys.emplace_back();
    if (event == Json::parse_event_t::object_end) keys.pop_back();
    if (event == Json::parse_event_t::key &&
        !keys.back().insert(parsed.get<std::string>()).second) {
      throw InputError(fmt::format("the key {} is given twice", parsed.dump()));
    }
    return true;
  };
  try {
    return Json::parse(text, guard, true, true);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw InputError("not valid UTF-8 JSON: " +
                     std::string(message.substr(message.find("] ") + 2)));
  }
}

Json value_of(const Param& param, const fs::path& folder) {
  return std::visit(
      Overloaded{
          [](const auto* plain) { return Json(*plain); },
          [](glm::dvec2* pair) {
            return Json::array({pair->x, pair->y});
          },
          [](Interval* ends) {
            return Json::array({ends->low, ends->high});
          },
          [](Colour* c) { return Json(fmt::format("#{:02x}{:02x}{:02x}", c->r, c->g, c->b)); },
          [&](SourceFile* file) {
            const bool bare = file->empty() || folder.empty();
            const fs::path name =
                bare ? file->path.filename()
                     : file->path.lexically_proximate(fs::absolute(folder).lexically_normal());
            return Json(utf8_of(name.generic_u8string()));
          },
          [](const StrokeList& list) { return strokes_json(*list.strokes); },
          [](const Choice& choice) { return Json(choice.names[*choice.index]); },
          [&](const Group& group) {
            Json object = Json::object();
            for (const Param& member : group.members) {
              object[std::string(member.key)] = value_of(member, folder);
            }
            return object;
          },
          [&](const List& list) {
            Json array = Json::array();
            for (int i = 0; i < list.size(); ++i) array.push_back(value_of(list.item(i), folder));
            return array;
          },
      },
      param.field);
}

void assign(const Param& param, const std::string& path, const Json& value,
            const fs::path& folder) {
  std::visit(Reader(param, path, value, folder), param.field);
}

Param find_param(const Param& parent, const std::string& path, std::string_view keys) {
  Param param = parent;
  for (std::size_t begin = 0; begin <= keys.size();) {
    const std::size_t end = std::min(keys.find('.', begin), keys.size());
    const auto children = children_of(param);
    const auto child = std::ranges::find_if(children, [&](const auto& entry) {
      return entry.first == keys.substr(begin, end - begin);
    });
    if (child == children.end()) {
      std::vector<std::string> known;
      collect_keys(parent, path, known);
      throw InputError(fmt::format("unknown key '{}'.{}", join_key(path, keys),
                                   suggestion(join_key(path, keys), known)));
    }
    param = child->second;
    begin = end + 1;
  }
  return param;
}

}  // namespace comarca
