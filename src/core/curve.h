// Polylines on the map: the shape of rivers and roads.
#pragma once

#include <span>
#include <vector>

#include "core/lattice.h"

namespace comarca {

using Path = std::vector<glm::dvec2>;

Box bounds_of(const Path& path);

/// Where the point of a segment that is nearest to `place` lies, from 0 to 1 of its length.
inline double share_along(glm::dvec2 from, glm::dvec2 to, glm::dvec2 place) {
  return saturate(glm::dot(place - from, to - from) /
                  std::max(glm::dot(to - from, to - from), 1e-12));
}

/// How far along the path each point lies.
std::vector<double> distances_along(const Path& path);

/// The same course with points at most `step` apart, evenly. The ends stay exactly.
Path respaced(const Path& path, double step);

/// Rounds corners by averaging neighbours `passes` times. The ends stay exactly.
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

/// The unit direction of the path at a point; east if it has none.
glm::dvec2 heading_at(const Path& path, int index);

/// Where a course in space lies on the map.
Path on_map(std::span<const glm::dvec3> points);
/// A level course in space.
std::vector<glm::dvec3> at_height(const Path& path, double height);

/// The cells, centred on the lattice's samples, that a path runs through. Each shares an edge
/// with the one before.
std::vector<glm::ivec2> cells_along(const Path& path, const Lattice& cells);

/// A sample's nearest point on one segment of a course.
struct Projection {
  int segment;
  double along;       ///< 0 to 1 of the segment
  glm::dvec2 offset;  ///< from the sample to that point
  double distance;
};

/// Calls `visit(col, row, nearest)` for every sample within `reach(segment)` of each segment.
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

/// The path without the points that it can lose and stay within `tolerance` of where it was
/// (Douglas and Peucker 1973).
Path simplified(const Path& path, double tolerance);

/// The stretches of a path that lie inside `box`, each cut where it crosses the edge.
std::vector<Path> parts_within(const Path& path, const Box& box);

}  // namespace comarca
