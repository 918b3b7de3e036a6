// A spatial index for distance queries against roads, rivers, buildings and other shapes.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include <bitset>
#include "core/base/hash.h"
#include "core/geometry/curve.h"

namespace comarca {

/// A hierarchical spatial hash of thick polylines and polygons. Each shape carries an integer tag
/// of the caller's choice. A shape's gap is the signed distance from a point to its edge.
class ShapeIndex {
 public:
  struct Nearest {
    double gap;  ///< metres to the shape's edge; negative inside it
    int tag;
    /// For lines only: the nearest point of the centre line, and the direction and half width
    /// there.
    glm::dvec3 point{0};
    glm::dvec2 heading{1, 0};
    double radius = 0;
  };

  void add_line(std::span<const glm::dvec3> points, double radius, int tag = 0);
  void add_polygon(const Path& polygon, int tag = 0);

  /// The shape nearest to `place`, or nothing if no gap is under `reach`.
  std::optional<Nearest> nearest(glm::dvec2 place, double reach) const;
  /// The gap to the nearest shape, or `reach` if none is nearer than that.
  double gap(glm::dvec2 place, double reach) const {
    const std::optional<Nearest> found = nearest(place, reach);
    return found ? found->gap : reach;
  }
  /// The tag of any one shape whose gap is under `reach`. Faster than `nearest`.
  std::optional<int> any_within(glm::dvec2 place, double reach) const;
  /// Every line segment whose gap to `place` is under `reach`, in the order they were added.
  std::vector<Nearest> segments_within(glm::dvec2 place, double reach) const;
  /// Whether all shapes are at least `gap` from `polygon`. It and the indexed polygons must be
  /// convex.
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
  template <class Test>
  bool any_near(const Box& area, Test test) const;

  static constexpr unsigned filter_bits = 16;

  std::vector<Shape> shapes_;
  int levels_ = 0;  ///< the number of bucket sizes in use
  std::unordered_map<Hash, std::vector<int>> buckets_;
  /// A filter on the high bits of a bucket's key, which rules out most empty buckets without a
  /// lookup.
  std::bitset<1U << filter_bits> occupied_;
};

}  // namespace comarca
