// Each point of a river bounds the height of the points near it and downstream of it. The highest
// surfaces within those bounds are found lowest point first, as in Dijkstra's algorithm.
#include "terrain/sketch/confluences.h"

#include <map>

#include "core/geometry/cell_queue.h"
#include "terrain/base/valleys.h"
#include "terrain/sketch/river_profiles.h"

namespace comarca {
namespace {

constexpr double reach_in_points = 16;  // within which rivers bound each other

/// A point of a river. Those of one river follow each other, from its source.
struct Node {
  glm::dvec2 place;
  double level;
  int river;
  double along;  ///< metres from the source
  bool in_lake;
  bool on_torrent;
};

/// A spatial hash of all the rivers' points, with the queries that levelling needs.
class Confluences {
 public:
  Confluences(const Waterways& planned, double side) : spacing_(river_point_spacing * side) {
    for (int i = 0; i < std::ssize(planned.rivers); ++i) {
      const River& river = planned.rivers[i];
      const Path course = on_map(river.points);
      const std::vector<double> along = distances_along(course);
      const bool torrent = is_torrent(river);
      for (std::size_t k = 0; k < course.size(); ++k) {
        const double level = river.points[k].y;
        const bool in_lake = std::abs(sketched_lake_at(planned, course[k], side, true) - level) < 1;
        buckets_[bucket_of(course[k])].push_back(int(nodes_.size()));
        nodes_.push_back({course[k], level, i, along[k], in_lake, torrent});
      }
    }
  }

  /// Whether any point stands too far above other water nearby.
  bool has_embankment() const {
    constexpr double least_height = 3;  // metres
    constexpr double bank_grade = 0.3;
    return std::ranges::any_of(nodes_, [&](const Node& low) {
      bool found = false;
      for_each_near(low, [&](int high, double gap) {
        const Node& node = nodes_[high];
        found = found || (!node.in_lake &&
                          node.level > low.level + least_height + rise(node, gap, bank_grade));
      });
      return found;
    });
  }

  /// The lowered level of each point.
  std::vector<double> levels() const {
    constexpr double valley_grade = 0.1;
    std::vector<double> levels;
    CellQueue lowest;
    for (const Node& node : nodes_) {
      lowest.push(float(node.level), int(levels.size()));
      levels.push_back(node.level);
    }
    const auto lower = [&](int index, double level) {
      if (nodes_[index].in_lake || level >= levels[index]) return;
      levels[index] = level;
      lowest.push(float(level), index);
    };
    while (!lowest.empty()) {
      const int i = lowest.pop();
      const Node& node = nodes_[i];
      if (i + 1 < std::ssize(nodes_) && nodes_[i + 1].river == node.river) lower(i + 1, levels[i]);
      if (i > 0 && nodes_[i - 1].river == node.river) {
        const Node& above = nodes_[i - 1];
        lower(i - 1, levels[i] + std::max(above.level - node.level,
                                          steepest_river_grade * (node.along - above.along)));
      }
      for_each_near(node, [&](int other, double gap) {
        lower(other, levels[i] + rise(nodes_[other], gap, valley_grade));
      });
    }
    return levels;
  }

  /// The point of `river` before point `end` that is nearest to other water.
  std::size_t meeting_before(int river, std::size_t end) const {
    const auto first = std::ranges::find(nodes_, river, &Node::river);
    std::pair nearest(std::numeric_limits<double>::max(), end - 1);
    for (std::size_t i = 0; i < end; ++i) {
      for_each_near(first[std::ptrdiff_t(i)], [&](int /*other*/, double gap) {
        nearest = std::min(nearest, {gap, i});
      });
    }
    return nearest.second;
  }

 private:
  using Bucket = std::pair<int, int>;

  Bucket bucket_of(glm::dvec2 place) const {
    const glm::ivec2 cell = glm::floor(place / (reach_in_points * spacing_));
    return {cell.x, cell.y};
  }

  /// How far `node` may stand above water that is `gap` metres away.
  double rise(const Node& node, double gap, double grade) const {
    constexpr double torrent_grade = 1;
    return (node.on_torrent ? torrent_grade : grade) * std::max(gap - spacing_, 0.0);
  }

  /// Calls `visit(index, metres)` for the points near `node`, except those of its own reach.
  template <class Visit>
  void for_each_near(const Node& node, Visit visit) const {
    constexpr double sinuosity = 3;  // a river that goes farther round than this has doubled back
    const auto [col, row] = bucket_of(node.place);
    for (int i = 0; i < 9; ++i) {
      const auto bucket = buckets_.find({col + i % 3 - 1, row + i / 3 - 1});
      if (bucket == buckets_.end()) continue;
      for (const int index : bucket->second) {
        const Node& other = nodes_[index];
        const double gap = glm::distance(other.place, node.place);
        const bool same_reach = other.river == node.river &&
                                std::abs(other.along - node.along) < sinuosity * (gap + spacing_);
        if (gap < reach_in_points * spacing_ && !same_reach) visit(index, gap);
      }
    }
  }

  double spacing_;
  std::vector<Node> nodes_;
  std::map<Bucket, std::vector<int>> buckets_;
};

River part_of(const River& river, std::size_t begin, std::size_t end) {
  River part{.points = {}, .widths = {}, .role = river.role};
  for (std::size_t i = begin; i < end; ++i) {
    part.points.push_back(river.points[i]);
    part.widths.push_back(river.widths[i]);
  }
  return part;
}

}  // namespace

void level_confluences(Waterways& planned, double side) {
  const Confluences confluences(planned, side);
  if (!confluences.has_embankment()) return;
  const std::vector<double> levels = confluences.levels();
  auto level = levels.begin();
  std::vector<River> rivers;
  for (int i = 0; i < std::ssize(planned.rivers); ++i) {
    River& river = planned.rivers[i];
    for (glm::dvec3& point : river.points) point.y = *level++;
    std::size_t begin = 0;
    for (std::size_t k = 1; k < river.points.size(); ++k) {
      if (river.points[k].y <= river.points[k - 1].y) continue;
      rivers.push_back(part_of(river, begin, confluences.meeting_before(i, k) + 1));
      begin = k;
    }
    rivers.push_back(part_of(river, begin, river.points.size()));
  }
  std::erase_if(rivers, [](const River& river) { return river.points.size() < 2; });
  planned.rivers = std::move(rivers);
}

}  // namespace comarca
