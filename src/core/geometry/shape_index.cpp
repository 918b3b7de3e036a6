#include "core/geometry/shape_index.h"

#include <algorithm>
#include <set>

#include "core/geometry/polygon.h"

namespace comarca {
namespace {

constexpr double finest_bucket = 32;  // metres
/// In buckets. A wider shape goes to the next level, whose buckets are this many times as wide.
constexpr double widest_shape = 8;

/// Whether `test(key)` holds for any bucket of a level that `area` overlaps. `side` is in metres.
template <class Test>
bool any_bucket(const Box& area, int level, double side, Test test) {
  constexpr Hash golden_ratio = 0x9E3779B97F4A7C15;  // Fibonacci hashing scatters the high bits
  const glm::dvec2 first = area.low * (1 / side);
  const glm::dvec2 last = area.high * (1 / side);
  for (int row = floor_to_int(first.y); row <= floor_to_int(last.y); ++row) {
    for (int col = floor_to_int(first.x); col <= floor_to_int(last.x); ++col) {
      if (test(((Hash(level) << 58U) + (Hash(row) << 29U) + Hash(col)) * golden_ratio)) return true;
    }
  }
  return false;
}

}  // namespace

void ShapeIndex::add(Shape shape) {
  int level = 0;
  double side = finest_bucket;
  for (; std::max(shape.box.size().x, shape.box.size().y) > widest_shape * side; ++level)
    side *= widest_shape;
  levels_ = std::max(levels_, level + 1);
  any_bucket(shape.box, level, side, [&](Hash key) {
    buckets_[key].push_back(int(shapes_.size()));
    occupied_[key >> (64 - filter_bits)] = true;
    return false;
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

/// Whether `test` holds for any shape whose box overlaps `area`. It may see a shape more than once.
template <class Test>
bool ShapeIndex::any_near(const Box& area, Test test) const {
  const auto consider = [&](const Shape& shape) { return shape.box.overlaps(area) && test(shape); };
  // There may be fewer shapes than buckets to look in.
  if (area.size().x * area.size().y >= square(finest_bucket) * double(shapes_.size()))
    return std::ranges::any_of(shapes_, consider);
  const auto search_bucket = [&](Hash key) {
    if (!occupied_[key >> (64 - filter_bits)]) return false;
    const auto bucket = buckets_.find(key);
    return bucket != buckets_.end() &&
           std::ranges::any_of(bucket->second, [&](int index) { return consider(shapes_[index]); });
  };
  double side = finest_bucket;
  for (int level = 0; level < levels_; ++level, side *= widest_shape) {
    if (any_bucket(area, level, side, search_bucket)) return true;
  }
  return false;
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
  any_near(Box{place, place}.grown(std::max(reach, 0.0)), [&](const Shape& shape) {
    if (const double gap = shape.gap(place); gap < reach)
      std::tie(best, reach) = std::pair(&shape, gap);
    return false;
  });
  return best != nullptr ? std::optional(best->nearest(place)) : std::nullopt;
}

std::optional<int> ShapeIndex::any_within(glm::dvec2 place, double reach) const {
  std::optional<int> tag;
  any_near(Box{place, place}.grown(reach), [&](const Shape& shape) {
    if (shape.is_within(place, reach)) tag = shape.tag;
    return tag.has_value();
  });
  return tag;
}

std::vector<ShapeIndex::Nearest> ShapeIndex::segments_within(glm::dvec2 place, double reach) const {
  std::set<const Shape*> found;
  any_near(Box{place, place}.grown(reach), [&](const Shape& shape) {
    if (shape.polygon.empty() && shape.gap(place) < reach) found.insert(&shape);
    return false;
  });
  std::vector<Nearest> segments;
  segments.reserve(found.size());
  for (const Shape* shape : found) segments.push_back(shape->nearest(place));
  return segments;
}

bool ShapeIndex::is_clear_of(const Path& polygon, double gap) const {
  return !any_near(bounds_of(polygon).grown(gap), [&](const Shape& shape) {
    if (!shape.polygon.empty()) return !are_apart(shape.polygon, polygon, gap);
    if (on_map(shape.from) == on_map(shape.to))
      return signed_distance(polygon, on_map(shape.from)) < gap + shape.radius;
    return !are_apart({on_map(shape.from), on_map(shape.to)}, polygon, gap + shape.radius);
  });
}

}  // namespace comarca
