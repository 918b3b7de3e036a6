#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include <bitset>
#include "core/curve.h"
#include "core/hash.h"

namespace comarca {

/// Lines with a width and polygons, kept by place, for asking what lies nearest.
class ShapeIndex {
 public:
  struct Nearest {
    double gap;  ///< metres to the shape's edge; negative inside it
    int tag;
    /// Of a line only: the nearest point of its middle, and its direction and half width there.
    glm::dvec3 point{0};
    glm::dvec2 heading{1, 0};
    double radius = 0;
  };

  void add_line(std::span<const glm::dvec3> points, double radius, int tag = 0);
  void add_polygon(const Path& polygon, int tag = 0);

  /// The shape with the least gap to `place`, if that is under `reach`.
  std::optional<Nearest> nearest(glm::dvec2 place, double reach) const;
  /// That gap, or else `reach`.
  double gap(glm::dvec2 place, double reach) const {
    const std::optional<Nearest> found = nearest(place, reach);
    return found ? found->gap : reach;
  }
  /// The tag of the first shape that is found with a gap under `reach`, which is quicker to know.
  std::optional<int> any_within(glm::dvec2 place, double reach) const;
  /// Each segment of a line whose gap to `place` is under `reach`, in the order of their adding.
  std::vector<Nearest> segments_within(glm::dvec2 place, double reach) const;
  /// Whether all shapes stay at least `gap` from a polygon. The polygons must all be convex.
  bool is_clear_of(const Path& polygon, double gap) const;

 private:
  struct Shape {
    Box box;
    int tag;
    glm::dvec3 from{0};
    glm::dvec3 to{0};
    double radius = 0;
    Path polygon{};  ///< empty for a segment of a line

    double gap(glm::dvec2 place) const;
    bool is_within(glm::dvec2 place, double reach) const;
    glm::dvec3 point_near(glm::dvec2 place) const;
    Nearest nearest(glm::dvec2 place) const;
  };

  void add(Shape shape);
  template <class Visit>
  void for_each_near(const Box& area, Visit visit) const;

  std::vector<Shape> shapes_;
  int levels_ = 0;  ///< of ever larger buckets
  std::unordered_map<Hash, std::vector<int>> buckets_;
  /// By the low bits of a bucket's key. Most are empty, which is quicker to learn from this.
  std::bitset<1U << 16U> occupied_;
};

}  // namespace comarca
