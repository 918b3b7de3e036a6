// Parameter descriptors. Each stage has a plain struct and a `describe` function that lists its
// fields; sliders, JSON, `--set`, validation, cache keys and the reference all walk that list.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/hash.h"
#include "core/base/math.h"
#include "core/geometry/stroke.h"

namespace comarca {

struct Param;
using Params = std::vector<Param>;

/// A closed range of numbers, such as the limits of a parameter.
struct Range {
  double low = 0;
  double high = 1;
};

/// A `Range` that is itself the value of a parameter. `low` must not exceed `high`.
using Interval = Range;

/// An sRGB colour, written `#rrggbb`.
using Colour = glm::vec<3, std::uint8_t>;

/// A file that a recipe names. Its digest enters every cache key that the parameter does, so
/// results that depend on the file are recomputed when it changes.
struct SourceFile {
  std::filesystem::path path;
  Hash digest = 0;  ///< hash of the contents; 0 until they are read
  Hash stamp = 0;   ///< hash of the size and modification time when the contents were read
  std::vector<std::filesystem::path>
      companions{};  ///< the further files that a model was read from

  bool empty() const { return path.empty(); }
};

struct Field;

/// A greyscale mask that is laid over the map: white allows, and black forbids.
struct MaskPicture {
  SourceFile file;
  std::shared_ptr<const Field> shares{};  ///< the pixels of `file`, 0 to 1; `prepare` loads them
};

/// What seeds the random details of layers, species and castles.
enum class Identity : std::uint8_t {
  listed,  ///< a layer's name, and the position of a species or castle in its list
  stable,  ///< the seed of a layer or species, and the place of a castle
};

/// Binds an enum parameter. The enum's values must count from 0, in the order of `names`.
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

/// Binds a vector whose items are all described alike. The parameter's limits bound its length.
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

/// Binds one of a recipe's lists of strokes.
struct StrokeList {
  Strokes* strokes;
  StrokeRole role;
};

/// A parameter's storage. It points into the struct that was described, and must not outlive it.
using Binding = std::variant<bool*, int*, std::int64_t*, double*, glm::dvec2*, Interval*, Colour*,
                             std::string*, SourceFile*, Choice, Group, List, StrokeList>;

/// Where a parameter appears in its panel: `main` is always shown, and `more` is folded away.
enum class Rank : std::uint8_t { main, more };

/// The descriptor of one parameter.
struct Param {
  std::string_view key;    ///< the name in recipes and `--set`
  std::string_view label;  ///< the name in the window
  Binding field;
  std::string_view help{};
  Rank rank = Rank::more;
  Range limits{};  ///< values outside these are an error
  std::string_view unit{};
  Range slider = limits;  ///< the range that the slider spans
};

/// Label the `limits` and `slider` ranges in a descriptor's initialiser.
constexpr Range within(double low, double high) { return {low, high}; }
constexpr Range slider(double low, double high) { return {low, high}; }

/// Builds a visitor for `std::visit` from lambdas.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// Wraps parameters in a group that has no key.
inline Param as_group(Params members) { return {"", "", Group{std::move(members)}}; }

/// `parent.key`, or `key` alone at the top.
std::string join_key(std::string_view parent, std::string_view key);

/// The `name` member that identifies a list item, or null unless `param` is a group that begins
/// with one.
std::string* name_of(const Param& param);

/// Calls `visit` with the dotted key and the value of each non-empty file parameter under `param`,
/// whose own key is `path`.
void for_each_file(const Param& param, const std::string& path,
                   const std::function<void(const std::string& key, SourceFile& file)>& visit);

/// The limits in words, as in "1 to 12" or "0 to 500 m".
std::string limits_text(const Param& param);

/// Throws an InputError naming the first value under `param` that breaks its limits.
void check_limits(const Param& param, const std::string& path);

/// Folds the value of every parameter, nested ones included, into `state`.
Hash hash_values(Hash state, const Params& params);

}  // namespace comarca
