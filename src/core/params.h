// Parameter descriptors. Each stage has a plain struct and a `describe` function that lists its
// fields; sliders, JSON, `--set`, validation, cache keys and the reference all walk that list.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/hash.h"
#include "core/math.h"
#include "core/stroke.h"

namespace comarca {

struct Param;
using Params = std::vector<Param>;

struct Range {
  double low = 0;
  double high = 1;
};

/// Two numbers that are the ends of an interval, the lower first.
using Interval = Range;

/// An sRGB colour, written `#rrggbb`.
using Colour = glm::vec<3, std::uint8_t>;

/// A file that a recipe names. Its digest is part of every key that the parameter is part of, so
/// what was made from the file is made again when the file has changed.
struct SourceFile {
  std::filesystem::path path;
  Hash digest = 0;  ///< of its contents; 0 until they are read
  Hash stamp = 0;   ///< of its size and time of writing when they were read

  bool empty() const { return path.empty(); }
};

struct Field;

/// A grey picture that is laid over the map: white allows, and black forbids.
struct MaskPicture {
  SourceFile file;
  std::shared_ptr<const Field> shares{};  ///< what `file` holds; `prepare` reads it
};

/// What the random details of layers, species and castles follow.
enum class Identity : std::uint8_t {
  listed,  ///< a layer's name, and the position of a species or castle in its list
  stable,  ///< the seed of a layer or species, and the place of a castle
};

/// One of several names, held in an enum whose values count from 0.
struct Choice {
  template <class Enum>
  Choice(Enum* field, std::vector<std::string> all)
      : index(reinterpret_cast<std::uint8_t*>(field)), names(std::move(all)) {
    static_assert(std::is_same_v<std::underlying_type_t<Enum>, std::uint8_t>);
  }

  std::uint8_t* index;
  std::vector<std::string> names;
};

/// Parameters nested under one key.
struct Group {
  Params members;
};

/// A vector of like items. The limits of its parameter bound the length.
struct List {
  template <class Item, class Describe>
  List(std::vector<Item>* items, Describe describe_item)
      : size([items] { return int(items->size()); }),
        resize([items](int count) { items->resize(count); }),
        swap([items](int a, int b) { std::swap((*items)[a], (*items)[b]); }),
        item([items, describe_item](int i) { return describe_item((*items)[i]); }) {}

  std::function<int()> size;
  std::function<void(int)> resize;
  std::function<void(int, int)> swap;
  std::function<Param(int)> item;
};

/// The sketch or the edits.
struct StrokeList {
  Strokes* strokes;
  bool edits;
};

/// Points into the struct that was described, and must not outlive it.
using Binding = std::variant<bool*, int*, std::int64_t*, double*, glm::dvec2*, Interval*, Colour*,
                             std::string*, SourceFile*, Choice, Group, List, StrokeList>;

/// Main parameters show at once in a panel; the others fold away.
enum class Rank : std::uint8_t { main, more };

struct Param {
  std::string_view key;
  std::string_view label;
  Binding field;
  std::string_view help{};
  Rank rank = Rank::more;
  Range limits{};
  std::string_view unit{};
  Range slider = limits;
};

/// For descriptors: the values that are allowed, and those that a slider spans.
constexpr Range within(double low, double high) { return {low, high}; }
constexpr Range slider(double low, double high) { return {low, high}; }

/// Builds a visitor for `std::visit` from lambdas.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// The parameters as one, without a key of its own.
inline Param as_group(Params members) { return {"", "", Group{std::move(members)}}; }

/// `parent.key`, or `key` alone at the top.
std::string join_key(std::string_view parent, std::string_view key);

/// The `name` member of a group, which an item of a list goes by; null if it has none.
std::string* name_of(const Param& param);

/// Calls `visit` with the key and the value of each file under `param` that is not empty.
void for_each_file(const Param& param, const std::string& path,
                   const std::function<void(const std::string& key, SourceFile& file)>& visit);

/// The limits in words, as in "1 to 12" or "0 to 500 m".
std::string limits_text(const Param& param);

/// Throws an InputError naming the first value under `param` that breaks its limits.
void check_limits(const Param& param, const std::string& path);

/// A hash of every value under the parameters.
Hash hash_values(Hash state, const Params& params);

}  // namespace comarca
