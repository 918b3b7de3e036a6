#include "core/geometry/shape_index.h"

#include <algorithm>
#include <set>

#include "core/geometry/polygon.h"

namespace comarca {
namespace {

constexpr double finest_bucket = 32;  // metres
/// In buckets. A wider shape goes to the next level, whose buckets are this many times as wide.
constexpr double widest_shape = 8;

template <class Visit>
void for_each_bucket(const Box& area, int level, double side, Visit visit) {
  const glm::dvec2 first = area.low / side;
  const glm::dvec2 last = area.high / side;
  for (int row = floor_to_int(first.y); row <= floor_to_int(last.y); ++row) {
    for (int col = floor_to_int(first.x); col <= floor_to_int(last.x); ++col)
      visit(mix(Hash(level) << 56U, col, row));
  }
}

}  // namespace

void ShapeIndex::add(Shape shape) {
  int level = 0;
  double side = finest_bucket;
  for (; std::max(shape.box.size().x, shape.box.size().y) > widest_shape * side; ++level)
    side *= widest_shape;
  levels_ = std::max(levels_, level + 1);
  for_each_bucket(shape.box, level, side, [&](Hash bucket) {
    buckets_[bucket].push_back(int(shapes_.size()));
    occupied_[bucket % occupied_.size()] = true;
  });
  shapes_.push_back(std::move(shape));
}

void ShapeIndex::add_line(std::span<const glm::dvec3> points, double radius, int tag) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    const glm::dvec2 from = on_map(points[i - 1]);
    const glm::dvec2 to = on_map(points[i]);
    add({Box{glm::min(from, to), glm::max(from, to)}.grown(radius), tag, points[i - 1], points[i],
         radius});
  }
}

void ShapeIndex::add_polygon(const Path& polygon, int tag) {
  add({.box = bounds_of(polygon), .tag = tag, .polygon = polygon});
}

/// Calls `visit` for each shape whose box overlaps `area`, possibly more than once.
template <class Visit>
void ShapeIndex::for_each_near(const Box& area, Visit visit) const {
  const auto consider = [&](const Shape& shape) {
    if (shape.box.overlaps(area)) visit(shape);
  };
  if (area.size().x * area.size().y >= square(finest_bucket) * double(shapes_.size())) {
    std::ranges::for_each(shapes_, consider);  // there are fewer shapes than buckets to look in
    return;
  }
  double side = finest_bucket;
  for (int level = 0; level < levels_; ++level, side *= widest_shape) {
    for_each_bucket(area, level, side, [&](Hash key) {
      if (!occupied_[key % occupied_.size()]) return;
      const auto bucket = buckets_.find(key);
      if (bucket == buckets_.end()) return;
      for (const int index : bucket->second) consider(shapes_[index]);
    });
  }
}

glm::dvec3 ShapeIndex::Shape::point_near(glm::dvec2 place) const {
  return blend(from, to, share_along(on_map(from), on_map(to), place));
}

double ShapeIndex::Shape::gap(glm::dvec2 place) const {
  return polygon.empty() ? glm::distance(on_map(point_near(place)), place) - radius
                         : signed_distance(polygon, place);
}

bool ShapeIndex::Shape::is_within(glm::dvec2 place, double reach) const {
  if (polygon.empty()) return gap(place) < reach;
  return encloses(polygon, place) || (reach > 0 && distance_to_sides(polygon, place) < reach);
}

ShapeIndex::Nearest ShapeIndex::Shape::nearest(glm::dvec2 place) const {
  const glm::dvec2 step = on_map(to - from);
  return {gap(place), tag, point_near(place),
          step == glm::dvec2(0) ? glm::dvec2(1, 0) : glm::normalize(step), radius};
}

std::optional<ShapeIndex::Nearest> ShapeIndex::nearest(glm::dvec2 place, double reach) const {
  const Shape* best = nullptr;
  for_each_near(Box{place, place}.grown(std::max(reach, 0.0)), [&](const Shape& shape) {
    if (const double gap = shape.gap(place); gap < reach)
      std::tie(best, reach) = std::pair(&shape, gap);
  });
  return best != nullptr ? std::optional(best->nearest(place)) : std::nullopt;
}

std::optional<int> ShapeIndex::any_within(glm::dvec2 place, double reach) const {
  std::optional<int> tag;
  for_each_near(Box{place, place}.grown(reach), [&](const Shape& shape) {
    if (!tag && shape.is_within(place, reach)) tag = shape.tag;
  });
  return tag;
}

std::vector<ShapeIndex::Nearest> ShapeIndex::segments_within(glm::dvec2 place, double reach) const {
  std::set<const Shape*> found;
  for_each_near(Box{place, place}.grown(reach), [&](const Shape& shape) {
    if (shape.polygon.empty() && shape.gap(place) < reach) found.insert(&shape);
  });
  std::vector<Nearest> segments;
  segments.reserve(found.size());
  for (const Shape* shape : found) segments.push_back(shape->nearest(place));
  return segments;
}

bool ShapeIndex::is_clear_of(const Path& polygon, double gap) const {
  bool clear = true;
  for_each_near(bounds_of(polygon).grown(gap), [&](const Shape& shape) {
    if (!clear) return;
    if (!shape.polygon.empty()) {
      clear = are_apart(shape.polygon, polygon, gap);
    } else if (on_map(shape.from) == on_map(shape.to)) {
      clear = signed_distance(polygon, on_map(shape.from)) >= gap + shape.radius;
    } else {
      clear = are_apart({on_map(shape.from), on_map(shape.to)}, polygon, gap + shape.radius);
    }
  });
  return clear;
}

}  // namespace comarca
