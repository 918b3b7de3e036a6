#include "core/geometry/curve.h"

#include <tuple>

namespace comarca {

Box bounds_of(const Path& path) {
  Box box{path.front(), path.front()};
  for (const glm::dvec2 place : path) box = {glm::min(box.low, place), glm::max(box.high, place)};
  return box;
}

std::vector<double> distances_along(const Path& path) {
  std::vector<double> distances(path.size());
  for (std::size_t i = 1; i < path.size(); ++i) {
    distances[i] = distances[i - 1] + glm::distance(path[i - 1], path[i]);
  }
  return distances;
}

Path respaced(const Path& path, double step) {
  const std::vector<double> distances = distances_along(path);
  const int steps = int(std::ceil(distances.back() / step));
  Path even{path.front()};
  std::size_t next = 1;
  for (int i = 1; i < steps; ++i) {
    const double wanted = distances.back() * i / steps;
    while (distances[next] < wanted) ++next;
    const double share = (wanted - distances[next - 1]) / (distances[next] - distances[next - 1]);
    even.push_back(blend(path[next - 1], path[next], share));
  }
  even.push_back(path.back());
  return even;
}

glm::dvec2 heading_at(const Path& path, int index) {
  const glm::dvec2 chord =
      path[std::min(index + 1, int(path.size()) - 1)] - path[std::max(index - 1, 0)];
  return chord == glm::dvec2(0) ? glm::dvec2(1, 0) : glm::normalize(chord);
}

Path on_map(std::span<const glm::dvec3> points) {
  Path path;
  path.reserve(points.size());
  for (const glm::dvec3& point : points) path.push_back(on_map(point));
  return path;
}

std::vector<glm::dvec3> at_height(const Path& path, double height) {
  std::vector<glm::dvec3> points;
  points.reserve(path.size());
  for (const glm::dvec2 place : path) points.push_back(at_height(place, height));
  return points;
}

std::vector<glm::ivec2> cells_along(const Path& path, const Lattice& cells) {
  std::vector<glm::ivec2> visited{cells.nearest(path.front())};
  for (const glm::dvec2 place : path) {
    for (const glm::ivec2 goal = cells.nearest(place); visited.back() != goal;) {
      const glm::ivec2 remaining = goal - visited.back();
      const int axis = std::abs(remaining.x) >= std::abs(remaining.y) ? 0 : 1;
      glm::ivec2 next = visited.back();
      next[axis] += remaining[axis] > 0 ? 1 : -1;
      visited.push_back(next);
    }
  }
  return visited;
}

Path simplified(const Path& path, double tolerance) {
  if (path.size() < 3) return path;
  const auto distance_to_chord = [&](glm::dvec2 point) {
    return glm::distance(
        point, blend(path.front(), path.back(), share_along(path.front(), path.back(), point)));
  };
  auto farthest = path.begin();
  double widest = tolerance;
  for (auto point = path.begin(); point != path.end(); ++point) {
    if (const double gap = distance_to_chord(*point); gap > widest)
      std::tie(farthest, widest) = std::pair(point, gap);
  }
  if (farthest == path.begin()) return {path.front(), path.back()};
  Path kept = simplified({path.begin(), farthest + 1}, tolerance);
  kept.pop_back();
  std::ranges::copy(simplified({farthest, path.end()}, tolerance), std::back_inserter(kept));
  return kept;
}

std::vector<Path> parts_within(const Path& path, const Box& box) {
  std::vector<Path> parts;
  bool continues = false;
  for (std::size_t i = 1; i < path.size(); ++i) {
    glm::dvec2 step = path[i] - path[i - 1];
    // Liang-Barsky clipping. A zero component is nudged, to avoid dividing by it.
    for (const int axis : {0, 1}) step[axis] += step[axis] == 0 ? 1e-9 : 0;
    const glm::dvec2 to_low = (box.low - path[i - 1]) / step;
    const glm::dvec2 to_high = (box.high - path[i - 1]) / step;
    const double enters =
        std::max({0.0, std::min(to_low.x, to_high.x), std::min(to_low.y, to_high.y)});
    const double leaves =
        std::min({1.0, std::max(to_low.x, to_high.x), std::max(to_low.y, to_high.y)});
    if (enters < leaves) {
      if (!continues) parts.push_back({path[i - 1] + step * enters});
      parts.back().push_back(path[i - 1] + step * leaves);
    }
    continues = enters < leaves && leaves == 1;
  }
  return parts;
}

}  // namespace comarca
