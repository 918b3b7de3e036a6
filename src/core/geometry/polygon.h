// Polygons on the map. Vertices run clockwise when north is up, so the inside is to the right of
// each side. The last vertex joins the first.
#pragma once

#include <vector>

#include "core/geometry/curve.h"
#include "core/geometry/field.h"

namespace comarca {

/// The 2D cross product: positive if `b` is clockwise from `a` when north is up.
inline double cross(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

/// Calls `visit(from, to)` for each side.
template <class Visit>
inline void for_each_side(const Path& polygon, Visit visit) {
  for (std::size_t i = 1; i < polygon.size(); ++i) visit(polygon[i - 1], polygon[i]);
  if (!polygon.empty()) visit(polygon.back(), polygon.front());
}

/// The signed area, which is negative for a hole (an anticlockwise polygon).
double area_of(const Path& polygon);
double perimeter_of(const Path& polygon);
glm::dvec2 centroid_of(const Path& polygon);
bool encloses(const Path& polygon, glm::dvec2 place);

/// The distance from `place` to the polygon's boundary.
double distance_to_sides(const Path& polygon, glm::dvec2 place);
/// The distance from `place` to the polygon's boundary, negative inside the polygon.
double signed_distance(const Path& polygon, glm::dvec2 place);

/// The polygon as a polyline, with its first vertex repeated at the end.
Path closed(Path polygon);

/// A rectangle that reaches `half_size.x` toward `facing` and away, and `half_size.y` to each side.
Path oriented_box(glm::dvec2 centre, glm::dvec2 half_size, glm::dvec2 facing);

/// Whether two convex polygons are at least `gap` apart along the normal of one of their sides (the
/// separating axis test).
bool are_apart(const Path& a, const Path& b, double gap);

/// The polygon with every side moved inward by `distance`, or an empty path if sides would cross.
Path inset(Path polygon, double distance);

/// The polygon's signed distance field on `lattice`, clamped to `reach` metres either way.
Grid<float> signed_distances(const Path& polygon, const Lattice& lattice, double reach);

/// The contours of the areas where `field` is above `level`, and of their holes, by marching
/// squares. An area that reaches the field's edge is closed along that edge.
std::vector<Path> outlines_above(const Field& field, float level);

}  // namespace comarca
