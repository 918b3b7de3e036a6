#include "core/geometry/polygon.h"

#include <algorithm>
#include <cmath>

namespace comarca {
namespace {

bool separates(const Path& sides, const Path& other, double gap) {
  bool found = false;
  for_each_side(sides, [&](glm::dvec2 from, glm::dvec2 to) {
    const double least = gap * glm::distance(from, to);
    found = found || std::ranges::all_of(other, [&](glm::dvec2 corner) {
              return cross(corner - from, to - from) >= least;
            });
  });
  return found;
}

bool crosses_itself(const Path& polygon) {
  const auto straddles = [](glm::dvec2 from, glm::dvec2 to, glm::dvec2 a, glm::dvec2 b) {
    return cross(to - from, a - from) * cross(to - from, b - from) < 0;
  };
  bool found = false;
  for_each_side(polygon, [&](glm::dvec2 from, glm::dvec2 to) {
    for_each_side(polygon, [&](glm::dvec2 a, glm::dvec2 b) {
      found = found || (straddles(from, to, a, b) && straddles(a, b, from, to));
    });
  });
  return found;
}

/// Where a side crosses the line that runs east at `z`, if it does.
std::optional<double> crossing_at(glm::dvec2 from, glm::dvec2 to, double z) {
  if ((from.y > z) == (to.y > z)) return {};
  return blend(from.x, to.x, (z - from.y) / (to.y - from.y));
}

}  // namespace

double area_of(const Path& polygon) {
  double area = 0;
  for_each_side(polygon, [&](glm::dvec2 from, glm::dvec2 to) {
    area += cross(from - polygon[0], to - polygon[0]) / 2;
  });
  return area;
}

double perimeter_of(const Path& polygon) { return distances_along(closed(polygon)).back(); }

glm::dvec2 centroid_of(const Path& polygon) {
  glm::dvec2 moment(0);
  for_each_side(polygon, [&](glm::dvec2 from, glm::dvec2 to) {
    moment += (from + to - 2.0 * polygon[0]) * cross(from - polygon[0], to - polygon[0]);
  });
  const double area = area_of(polygon);
  return area == 0 ? polygon[0] : polygon[0] + moment / (6 * area);
}

bool encloses(const Path& polygon, glm::dvec2 place) {
  bool inside = false;
  for_each_side(polygon, [&](glm::dvec2 from, glm::dvec2 to) {
    const bool southward = to.y > place.y;
    if ((from.y > place.y) != southward && (cross(to - from, place - from) > 0) == southward)
      inside = !inside;
  });
  return inside;
}

double distance_to_sides(const Path& polygon, glm::dvec2 place) {
  double least = std::numeric_limits<double>::max();
  for_each_side(polygon, [&](glm::dvec2 from, glm::dvec2 to) {
    const glm::dvec2 miss = blend(from, to, share_along(from, to, place)) - place;
    least = std::min(least, glm::dot(miss, miss));
  });
  return std::sqrt(least);
}

double signed_distance(const Path& polygon, glm::dvec2 place) {
  const double distance = distance_to_sides(polygon, place);
  return encloses(polygon, place) ? -distance : distance;
}

Path closed(Path polygon) {
  polygon.push_back(polygon.front());
  return polygon;
}

Path oriented_box(glm::dvec2 centre, glm::dvec2 half_size, glm::dvec2 facing) {
  const glm::dvec2 along = facing * half_size.x;
  const glm::dvec2 across = perpendicular(facing) * half_size.y;
  return {centre + along - across, centre + along + across, centre - along + across,
          centre - along - across};
}

bool are_apart(const Path& a, const Path& b, double gap) {
  return separates(a, b, gap) || separates(b, a, gap);
}

Path inset(Path polygon, double distance) {
  // A side that is shorter than the distance would turn round, so one of its corners goes.
  for (std::size_t i = 0; i < polygon.size() && polygon.size() > 2;) {
    const std::size_t next = (i + 1) % polygon.size();
    if (glm::distance(polygon[i], polygon[next]) > 2 * distance) {
      ++i;
      continue;
    }
    const auto turn = [&](std::size_t corner) {
      const glm::dvec2 before = polygon[(corner + polygon.size() - 1) % polygon.size()];
      return cross(polygon[corner] - before, polygon[(corner + 1) % polygon.size()] - before);
    };
    const bool first = turn(i) > 0 && (turn(next) <= 0 || turn(i) < turn(next));
    polygon.erase(polygon.begin() + std::ptrdiff_t(first ? i : next));
  }
  if (polygon.size() < 3) return {};
  constexpr double sharpest = 0.15;  // 1 plus the cosine of the turn at a corner
  Path moved;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const glm::dvec2 before =
        glm::normalize(polygon[i] - polygon[(i + polygon.size() - 1) % polygon.size()]);
    const glm::dvec2 after = glm::normalize(polygon[(i + 1) % polygon.size()] - polygon[i]);
    moved.push_back(polygon[i] + perpendicular(before + after) *
                                     (distance / std::max(1 + glm::dot(before, after), sharpest)));
  }
  return area_of(moved) > 0 && !crosses_itself(moved) ? moved : Path();
}

Grid<float> signed_distances(const Path& polygon, const Lattice& lattice, double reach) {
  Grid<float> distances(lattice.cols, lattice.rows, float(reach));
  sweep(
      at_height(closed(polygon), 0), lattice, [&](int /*segment*/) { return reach; },
      [&](int col, int row, const Projection& nearest) {
        distances(col, row) = std::min(distances(col, row), float(nearest.distance));
      });
  std::vector<double> crossings;
  for (int row = 0; row < lattice.rows; ++row) {
    crossings.clear();
    for_each_side(polygon, [&](glm::dvec2 from, glm::dvec2 to) {
      if (const auto x = crossing_at(from, to, lattice.z(row))) crossings.push_back(*x);
    });
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      const auto [first, end] = lattice.span_of({{crossings[i], 0}, {crossings[i + 1], 0}});
      for (int col = first.x; col < end.x; ++col)
        distances(col, row) = -std::abs(distances(col, row));
    }
  }
  return distances;
}

std::vector<Path> outlines_above(const Field& field, float level) {
  const Grid<float>& values = field.values;
  const auto inside = [&](glm::ivec2 cell) {
    return values.contains(cell.x, cell.y) && values(cell.x, cell.y) > level;
  };
  // An outline passes between a sample inside and its neighbour outside. Each does so to the east.
  constexpr glm::ivec2 east(1, 0);
  Grid<std::uint8_t> passed(values.cols(), values.rows());
  const auto follow = [&](glm::ivec2 cell) {
    Path outline;
    for (glm::ivec2 out = east; out != east || std::exchange(passed(cell.x, cell.y), 1) == 0;) {
      const float here = values(cell.x, cell.y);
      const float drop = here - values.clamped(cell.x + out.x, cell.y + out.y);
      outline.push_back(field.lattice.at(cell.x, cell.y) +
                        glm::dvec2(out) * field.lattice.cell_size() *
                            double(drop > 0 ? (here - level) / drop : 0));
      const glm::ivec2 ahead = perpendicular(out);
      if (!inside(cell + ahead)) {
        out = ahead;
      } else if (inside(cell + ahead + out)) {
        cell += ahead + std::exchange(out, -ahead);
      } else {
        cell += ahead;
      }
    }
    return outline;
  };
  std::vector<Path> outlines;
  for (int row = 0; row < values.rows(); ++row) {
    for (int col = 0; col < values.cols(); ++col) {
      if (values(col, row) > level && !inside({col + 1, row}) && passed(col, row) == 0)
        outlines.push_back(follow({col, row}));
    }
  }
  return outlines;
}

}  // namespace comarca
