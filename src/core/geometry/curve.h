// Polylines on the map: the shape of rivers and roads.
#pragma once

#include <span>
#include <vector>

#include "core/geometry/lattice.h"

namespace comarca {

/// A polyline of map positions (x east, z south), in metres.
using Path = std::vector<glm::dvec2>;

/// The bounding box of a path, which must not be empty.
Box bounds_of(const Path& path);

/// The point of a segment that is nearest to `place`, as a parameter from 0 at `from` to 1 at `to`.
inline double share_along(glm::dvec2 from, glm::dvec2 to, glm::dvec2 place) {
  return saturate(glm::dot(place - from, to - from) /
                  std::max(glm::dot(to - from, to - from), 1e-12));
}

/// The arc length from the start of the path to each of its points.
std::vector<double> distances_along(const Path& path);

/// Resamples a path at even intervals of at most `step`. The end points are kept exactly.
Path respaced(const Path& path, double step);

/// Laplacian smoothing: rounds corners by averaging each point with its neighbours, `passes` times.
/// The end points do not move.
template <class T>
void relax(std::vector<T>& points, int passes) {
  for (int pass = 0; pass < passes && points.size() > 2; ++pass) {
    T before = points.front();
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
      const T here = points[i];
      points[i] = here + (before - here + (points[i + 1] - here)) * 0.25;
      before = here;
    }
  }
}

/// The unit tangent of the path at point `index`, or east if the points on both sides coincide.
glm::dvec2 heading_at(const Path& path, int index);

/// Projects a 3D polyline onto the map by dropping its heights.
Path on_map(std::span<const glm::dvec3> points);
/// Lifts a path to a 3D polyline at a constant height.
std::vector<glm::dvec3> at_height(const Path& path, double height);

/// Rasterises a path: returns the cells that it runs through, in order, each sharing an edge with
/// the one before. Cells are centred on the lattice's samples.
std::vector<glm::ivec2> cells_along(const Path& path, const Lattice& cells);

/// The point of one segment of a polyline that is nearest to a lattice sample.
struct Projection {
  int segment;
  double along;       ///< 0 at the segment's start, 1 at its end
  glm::dvec2 offset;  ///< from the sample to the nearest point
  double distance;    ///< metres: the length of `offset`
};

/// For each segment of a polyline, calls `visit(col, row, Projection)` on every sample within
/// `reach(segment)` metres. A sample near several segments is visited once for each.
template <class Reach, class Visit>
void sweep(std::span<const glm::dvec3> points, const Lattice& lattice, Reach reach, Visit visit) {
  const Box bounds = lattice.box();
  for (int segment = 0; segment + 1 < std::ssize(points); ++segment) {
    const glm::dvec2 from = on_map(points[segment]);
    const glm::dvec2 to = on_map(points[segment + 1]);
    const double radius = reach(segment);
    const Box area = Box{glm::min(from, to), glm::max(from, to)}.grown(radius);
    if (!area.overlaps(bounds)) continue;
    const glm::dvec2 step = to - from;
    const glm::dvec2 projector = step / std::max(glm::dot(step, step), 1e-12);
    lattice.for_each_in(area.grown(lattice.spacing / 1024), [&](int col, int row) {
      const glm::dvec2 relative = lattice.at(col, row) - from;
      const double along = saturate(glm::dot(relative, projector));
      const glm::dvec2 offset = step * along - relative;
      const double squared = glm::dot(offset, offset);
      if (squared < radius * radius)
        visit(col, row, Projection{segment, along, offset, std::sqrt(squared)});
    });
  }
}

/// Douglas-Peucker (1973) simplification: drops points while the result stays within `tolerance` of
/// the original path.
Path simplified(const Path& path, double tolerance);

/// Clips a path to `box`, and returns the pieces that lie inside.
std::vector<Path> parts_within(const Path& path, const Box& box);

}  // namespace comarca
