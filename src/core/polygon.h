// Polygons on the map. Corners run from east toward south, so the inside is to the right of each
// side when north is up. The last corner joins the first.
#pragma once

#include <vector>

#include "core/curve.h"
#include "core/field.h"

namespace comarca {

/// The z of the cross product: positive if `b` lies a turn toward south from `a`, as seen from
/// east.
inline double cross(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

/// Calls `visit(from, to)` for each side.
template <class Visit>
inline void for_each_side(const Path& polygon, Visit visit) {
  for (std::size_t i = 1; i < polygon.size(); ++i) visit(polygon[i - 1], polygon[i]);
  if (!polygon.empty()) visit(polygon.back(), polygon.front());
}

/// Negative for a hole.
double area_of(const Path& polygon);
double perimeter_of(const Path& polygon);
glm::dvec2 centroid_of(const Path& polygon);
bool encloses(const Path& polygon, glm::dvec2 place);

double distance_to_sides(const Path& polygon, glm::dvec2 place);
/// The same, but negative inside.
double signed_distance(const Path& polygon, glm::dvec2 place);

/// The polygon as a line, with its first corner repeated at the end.
Path closed(Path polygon);

/// A rectangle that reaches `half_size.x` toward `facing` and away, and `half_size.y` to each side.
Path oriented_box(glm::dvec2 centre, glm::dvec2 half_size, glm::dvec2 facing);

/// Whether two convex polygons are at least `gap` apart, across a side of one of them.
bool are_apart(const Path& a, const Path& b, double gap);

/// The polygon with every side moved inward, or nothing if its sides would then cross.
Path inset(Path polygon, double distance);

/// The signed distance at each sample, held to at most `reach` either way.
Grid<float> signed_distances(const Path& polygon, const Lattice& lattice, double reach);

/// The outlines of the ground where `field` is above `level`, and of the holes in it, by marching
/// squares. They run along the field's edge where that ground reaches it.
std::vector<Path> outlines_above(const Field& field, float level);

}  // namespace comarca
