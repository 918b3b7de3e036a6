#include "populate/settlement/roads/bridging.h"

#include <algorithm>

#include "populate/settlement/roads/grading.h"
#include "populate/settlement/villages/lanes.h"

namespace comarca {
namespace {

using WayPoints = std::vector<glm::dvec3>;

constexpr double approach_length = 48;  // metres either side of the water that may be rebuilt

/// A road or a lane.
struct Carriageway {
  WayPoints* points;
  int shared;  ///< as in `Road`
  double width;
  bool is_lane;
  Box bounds = bounds_of(on_map(*points)).grown(approach_length);
};

/// Finds the unbridged crossings, and regrades the road round each.
class Bridger {
 public:
  Bridger(Settlement& settlement, const DrainedTerrain& terrain, const ShapeIndex& rivers,
          double max_grade)
      : bridges_(settlement.bridges), terrain_(terrain), rivers_(rivers), max_grade_(max_grade) {
    for (Road& road : settlement.roads)
      ways_.push_back({&road.points, road.shared, settlement.road_width, false});
    for (Lane& lane : settlement.lanes) ways_.push_back({&lane.points, 0, lane.width, true});
  }

  void run() {
    for (const Carriageway& way : ways_) {
      for (int i = way.shared; i < std::ssize(*way.points); ++i) {
        if (enters_open_water(*way.points, i)) rebuild(way, section_around(way, i));
      }
    }
  }

 private:
  double grade_on(const Carriageway& way) const {
    return way.is_lane ? lane_steepness * max_grade_ : max_grade_;
  }

  bool is_on_a_bridge(glm::dvec3 point) const {
    return std::ranges::any_of(bridges_, [&](const Bridge& bridge) {
      return std::ranges::find(bridge.deck, point) != bridge.deck.end();
    });
  }

  /// Whether a point, or the middle of the step after it, lies in a river without a bridge.
  bool enters_open_water(const WayPoints& points, int index) const {
    const glm::dvec3 here = points[index];
    const glm::dvec3 next = points[std::min(index + 1, int(points.size()) - 1)];
    if (rivers_.any_within(on_map(here), 0)) return !is_on_a_bridge(here);
    return rivers_.any_within(on_map(here + next) / 2.0, 0) && !is_on_a_bridge(here) &&
           !is_on_a_bridge(next);
  }

  /// The points of the road that continues from `end` of `way`, as one does at a region's border.
  WayPoints continuation(const Carriageway& way, glm::dvec3 end) const {
    for (const Carriageway& other : ways_) {
      if (&other == &way || other.is_lane != way.is_lane) continue;
      const WayPoints& points = *other.points;
      if (other.shared == 0 && points.front() == end) return {points.begin() + 1, points.end()};
      if (points.back() == end) return {points.rbegin() + 1, points.rend()};
    }
    return {};
  }

  /// The points round the one at index `wet`, out to `approach_length` of dry land on each side.
  WayPoints section_around(const Carriageway& way, int wet) const {
    const WayPoints& points = *way.points;
    const auto follow = [&](WayPoints ahead, glm::dvec3 end) {
      std::ranges::copy(continuation(way, end), std::back_inserter(ahead));
      double dry = 0;  // metres since the last water
      std::size_t count = 1;
      for (; count < ahead.size() && (dry < approach_length || is_on_a_bridge(ahead[count - 1]));
           ++count) {
        dry = rivers_.any_within(on_map(ahead[count]), 0)
                  ? 0
                  : dry + glm::distance(ahead[count - 1], ahead[count]);
      }
      ahead.resize(count);
      return ahead;
    };
    WayPoints section = follow({points.rend() - wet - 1, points.rend()}, points.front());
    std::ranges::reverse(section);
    section.pop_back();
    std::ranges::copy(follow({points.begin() + wet, points.end()}, points.back()),
                      std::back_inserter(section));
    return section;
  }

  /// Regrades `section` with bridges, and updates every road that shares its points.
  void rebuild(const Carriageway& way, const WayPoints& section) {
    const CrossingRules rules = way.is_lane ? lane_crossings(rivers_) : road_crossings(rivers_);
    Stretch rebuilt = regrade_over_rivers(section, grade_on(way), terrain_, rules);
    std::erase_if(bridges_, [&](const Bridge& bridge) {
      return std::ranges::find(section, bridge.deck[bridge.deck.size() / 2]) != section.end();
    });
    for (Bridge& bridge : rebuilt.bridges) {
      bridge.width = way.width;
      bridges_.push_back(way.is_lane ? in_timber_if_short(std::move(bridge)) : std::move(bridge));
    }
    const Box area = bounds_of(on_map(section));
    for (const Carriageway& other : ways_) {
      if (other.bounds.overlaps(area)) move_points(other, section, rebuilt.points);
    }
  }

  /// Moves each point that is in `before` to its match in `after`. The neighbouring points are
  /// raised or lowered to keep within the maximum grade.
  void move_points(const Carriageway& way, const WayPoints& before, const WayPoints& after) const {
    WayPoints& points = *way.points;
    std::vector<bool> moved(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto found = std::ranges::find(before, points[i]);
      moved[i] = found != before.end();
      if (moved[i]) points[i] = after[found - before.begin()];
    }
    const auto ease = [&](int from, int step) {
      for (int i = from + step; i >= 0 && i < std::ssize(points) && !moved[i]; i += step) {
        const glm::dvec3 last = points[i - step];
        const double climb = grade_on(way) * glm::distance(on_map(last), on_map(points[i]));
        if (std::abs(points[i].y - last.y) <= climb) return;
        points[i].y = std::clamp(points[i].y, last.y - climb, last.y + climb);
      }
    };
    for (int i = 0; i < std::ssize(points); ++i) {
      if (!moved[i]) continue;
      ease(i, 1);
      ease(i, -1);
    }
  }

  std::vector<Bridge>& bridges_;
  const DrainedTerrain& terrain_;
  const ShapeIndex& rivers_;
  double max_grade_;
  std::vector<Carriageway> ways_;
};

}  // namespace

void bridge_open_crossings(Settlement& settlement, const DrainedTerrain& terrain,
                           const ShapeIndex& rivers, double max_grade) {
  Bridger(settlement, terrain, rivers, max_grade).run();
}

}  // namespace comarca
