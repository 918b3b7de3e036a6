// Lines and outlines that the user draws on the map.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "core/base/hash.h"
#include "core/geometry/curve.h"

namespace comarca {

/// Those before `raise` belong to the sketch, and the others are edits.
enum class StrokeKind : std::uint8_t {
  ridge,
  valley,
  volcano,
  plain,
  lake,
  sea,
  river,
  road,
  raise,
  lower,
  smooth,
  flatten,
  ramp,
  paint,
  plant,
  clear,
};

enum class Shape : std::uint8_t { point, points, line, outline };
enum class Heights : std::uint8_t { none, one, each_point };

/// What a stroke of one kind is given.
struct StrokeInfo {
  const char* name;
  Shape shape;  ///< `points` is a line or a single point
  Heights heights;
  bool has_width;
  const char* target;  ///< the key that names its layer or species, or null
  const char* help;
};

constexpr int stroke_kinds = int(StrokeKind::clear) + 1;
const StrokeInfo& info_of(StrokeKind kind);
constexpr bool is_edit(StrokeKind kind) { return kind >= StrokeKind::raise; }

/// A stroke's nearest point to a place.
struct Nearest {
  double distance;  ///< negative inside an outline
  int segment;
  double along;  ///< 0 to 1 of the segment
};

struct Stroke {
  StrokeKind kind = StrokeKind::ridge;
  Path points{};
  std::vector<double> heights{};  ///< one, or one for each point
  double width = 0;
  double strength = 1;
  std::string target{};
  std::string name{};
  bool hidden = false;

  Nearest nearest(glm::dvec2 place) const;
  double height_at(const Nearest& where) const;
  /// For messages, as in "sketch.3 (lake 'Mere')".
  std::string title(int index) const;

  bool operator==(const Stroke&) const = default;
};

/// A list of strokes that is cheap to copy and to hash, however long it is: copies share it until
/// one of them changes.
class Strokes {
 public:
  struct Entry : Stroke {
    explicit Entry(Stroke stroke);
    Box box;   ///< holds all within its width
    Hash key;  ///< of all but its name, which changes nothing in the world
  };

  Strokes() = default;
  explicit Strokes(std::vector<Stroke> strokes);

  int size() const { return int(entries_->size()); }
  bool empty() const { return entries_->empty(); }
  const Entry& operator[](int index) const { return *(*entries_)[index]; }

  void push_back(Stroke stroke);
  void replace(int index, Stroke stroke);
  void erase(int index);
  void swap(int a, int b);
  /// Those that are not hidden, and that `wanted` accepts.
  Strokes shown(bool (*wanted)(StrokeKind) = nullptr) const;

  /// A key of the strokes' names, which `key` leaves out.
  Hash names_key() const { return names_key_; }

  Hash key = 0;

 private:
  using Entries = std::vector<std::shared_ptr<const Entry>>;
  void adopt(Entries entries);

  Hash names_key_ = 0;
  std::shared_ptr<const Entries> entries_ = std::make_shared<const Entries>();
};

/// How many strokes at the start of the two lists are the same.
int common_prefix(const Strokes& a, const Strokes& b);

/// A box that holds all that differs between two lists, if anything does.
std::optional<Box> changed_area(const Strokes& before, const Strokes& after);

}  // namespace comarca
