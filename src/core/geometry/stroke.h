// Lines and outlines that the user draws on the map.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "core/base/hash.h"
#include "core/geometry/curve.h"
#include "core/geometry/period.h"

namespace comarca {

/// Those up to `road` may be sketched. Those from `raise` to `clear`, and from `scatter` on, are
/// edits. All but the edits from `paint` on may be revisions.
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
  village,
  castle,
  remove,
  shift,
  reroll,
  biome,
  scatter,
  sweep,
  tunnel,
  arch,
  hole,
};

enum class Shape : std::uint8_t { point, points, line, outline };
enum class Heights : std::uint8_t { none, one, each_point };

/// What a stroke of one kind is given.
struct StrokeInfo {
  const char* name;
  Shape shape;  ///< `points` is a line or a single point
  Heights heights;
  bool has_width;
  const char* target;  ///< the key that names its layer, species, rule, form or biome, or null
  const char* help;
};

constexpr int stroke_kinds = int(StrokeKind::hole) + 1;
const StrokeInfo& info_of(StrokeKind kind);
constexpr bool is_sketchable(StrokeKind kind) { return kind <= StrokeKind::road; }
constexpr bool changes_objects(StrokeKind kind) {
  return kind == StrokeKind::scatter || kind == StrokeKind::sweep;
}
constexpr bool shapes_rock(StrokeKind kind) { return kind >= StrokeKind::tunnel; }
constexpr bool is_edit(StrokeKind kind) {
  return (kind >= StrokeKind::raise && kind <= StrokeKind::clear) || kind >= StrokeKind::scatter;
}
/// Whether a revision's footprint is that of the place at its point, and not the stroke's own.
constexpr bool is_site(StrokeKind kind) {
  return kind >= StrokeKind::village && kind <= StrokeKind::remove;
}

/// The lists of strokes in a recipe, in the order in which they act.
enum class StrokeRole : std::uint8_t { sketch, revision, edit };
inline constexpr std::array stroke_list_keys{"sketch", "revisions", "edits"};

constexpr bool may_be_in(StrokeRole role, StrokeKind kind) {
  if (role == StrokeRole::revision) return kind <= StrokeKind::ramp || !is_edit(kind);
  return role == StrokeRole::sketch ? is_sketchable(kind) : is_edit(kind);
}

constexpr double default_reach = 300;  ///< metres

/// A stroke's nearest point to a place.
struct Nearest {
  double distance;  ///< negative inside an outline
  int segment;
  double along;  ///< 0 to 1 of the segment
};

struct Stroke {
  StrokeKind kind = StrokeKind::ridge;
  Path points{};
  std::vector<double>
      heights{};     ///< one, or one for each point: altitudes, but for `raise` and `lower`
  double width = 0;  ///< metres, from side to side
  double strength = 1;
  std::string target{};
  std::string name{};
  bool hidden = false;

  // For revisions only.
  bool is_revision = false;
  double reach = default_reach;      ///< metres round its footprint that it may change
  std::optional<glm::dvec2> from{};  ///< where the village or castle to move stands
  glm::dvec2 by{0};                  ///< metres that a `shift` moves its landform
  std::int64_t seed = 0;             ///< of a `reroll`, or of a place's style
  int houses = 0;                    ///< of a village; 0 for as many as it had, or the usual number
  bool pinned = false;               ///< it changes nothing in a world that has this place already

  bool is_track = false;  ///< a `road` that is an earth track, as to a marker

  StrokeRole role() const {
    return is_revision     ? StrokeRole::revision
           : is_edit(kind) ? StrokeRole::edit
                           : StrokeRole::sketch;
  }

  /// Whether its points enclose an area. Those of a `hole` do if it has no width.
  bool is_outline() const {
    return info_of(kind).shape == Shape::outline ||
           (kind == StrokeKind::hole && width == 0 && points.size() > 2);
  }
  Nearest nearest(glm::dvec2 place) const;
  double height_at(const Nearest& where) const;
  /// For messages, as in "sketch.3 (lake 'Mere')".
  std::string title(int index) const;

  bool operator==(const Stroke&) const = default;
};

/// Places along a stroke's line, at most `step` metres apart, or its one point.
inline Path stations_along(const Stroke& stroke, double step) {
  return stroke.points.size() > 1 ? respaced(stroke.points, step) : stroke.points;
}

/// `stroke` moved by `shift` metres.
Stroke moved(Stroke stroke, glm::dvec2 shift);

/// A list of strokes that is cheap to copy and to hash, however long it is: copies share it until
/// one of them changes.
class Strokes {
 public:
  struct Entry : Stroke {
    explicit Entry(Stroke stroke);
    Box box;   ///< holds all that its width covers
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

  /// Each stroke, followed by those of its copies in a wrapped map that overlap `area`.
  Strokes repeated(Period period, const Box& area) const;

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
