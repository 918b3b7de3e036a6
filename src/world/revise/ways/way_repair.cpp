#include "world/revise/ways/way_repair.h"

#include <fmt/format.h>

namespace comarca {
namespace {

constexpr double way_freeboard = 0.3;  // metres above a lake or the sea
constexpr double sound_fault = 4.5;    // metres of cut or fill that need no other route

/// Points of a way, by their indices. The first and last stay where they are.
struct Section {
  int first;
  int last;
};

/// Extends a section by `metres` each way, as far as the way may change and never to the middle of
/// a bridge.
Section widened(Section section, double metres, int index, const WayNetwork& network,
                const WayPlanner& planner) {
  const std::vector<glm::dvec3>& points = network.ways[index].points;
  const auto extend = [&](int at, int step) {
    int clear = at;  // the last point that is off any bridge
    for (double left = metres; at + step >= 0 && at + step < std::ssize(points) &&
                               planner.may_change(on_map(points[at]));) {
      left -= glm::distance(points[at], points[at + step]);
      at += step;
      if (network.bridge_at(points[at]) == nullptr) clear = at;
      if (left <= 0 && clear == at) break;
    }
    return at == 0 || at + 1 == std::ssize(points) ? at : clear;
  };
  return {extend(section.first, -1), extend(section.last, 1)};
}

/// A route between the ends of `points` that leaves and arrives in their directions.
std::optional<Stretch> rerouted(const std::vector<glm::dvec3>& points, const NetworkWay& way,
                                const WayPlanner& planner) {
  const Path course = on_map(points);
  return planner.routed({points.front(), heading_at(course, 0)},
                        {points.back(), heading_at(course, int(course.size()) - 1)}, way);
}

class WayRepair {
 public:
  WayRepair(RevisionTask& task, WayNetwork& network, WayPlanner& planner, int index)
      : task_(task),
        network_(network),
        planner_(planner),
        index_(index),
        way_(network.ways[index]) {}

  void run() {
    if (way_.points.empty() ||
        !bounds_of(on_map(way_.points)).overlaps(task_.zone().lattice().box()))
      return;
    shorten_flooded_ends();
    // From the end back, so that a repair leaves the points before it as they are numbered.
    for (int last = way_.last(); last >= 0; --last) {
      if (!is_unsound(last)) continue;
      int first = last;
      for (int i = last;
           i >= 0 && i >= first - joined_points && planner_.may_change(on_map(way_.points[i]));
           --i) {
        if (is_unsound(i)) first = i;
      }
      last = repair({first, last});
    }
  }

 private:
  static constexpr int joined_points =
      12;  // sound ones between two faults that are repaired as one

  bool is_unsound(int point) const {
    constexpr double noticed_rise = 0.5;  // metres
    constexpr double riverside = 6;
    const glm::dvec2 place = on_map(way_.points[point]);
    return task_.is_disturbed(place) && planner_.may_change(place) &&
           (std::abs(task_.rise_at(place)) > noticed_rise ||
            task_.is_flooded(place, way_freeboard) ||
            task_.moved_water.any_within(place, riverside));
  }

  void shorten_flooded_ends() {
    const auto is_lost = [&](glm::dvec3 point) {
      constexpr double shore_height = 0.8;  // metres
      return planner_.may_change(on_map(point)) && task_.is_flooded(on_map(point), shore_height);
    };
    std::vector<glm::dvec3>& points = way_.points;
    const auto kept_end =
        int(std::find_if_not(points.rbegin(), points.rend(), is_lost).base() - points.begin());
    if (kept_end <= way_.last()) network_.replace(index_, kept_end, way_.last(), {});
    const auto kept_first = int(std::ranges::find_if_not(points, is_lost) - points.begin());
    if (kept_first > 0) network_.replace(index_, 0, kept_first - 1, {});
    if (points.size() < 2) points.clear();
  }

  /// The section's points, risen with the ground. An end stays, unless it is the way's own.
  std::vector<glm::dvec3> risen(Section section) const {
    std::vector<glm::dvec3> points(way_.points.begin() + section.first,
                                   way_.points.begin() + section.last + 1);
    for (int i = section.first; i <= section.last; ++i) {
      glm::dvec3& point = points[i - section.first];
      const bool is_anchor =
          (i == section.first && i > 0) || (i == section.last && i < way_.last());
      if (is_anchor || !planner_.may_change(on_map(point))) continue;
      const double ground = task_.terrain().height.at(on_map(point));
      const bool was_bridged =
          task_.moved_water.any_within(on_map(point), way_influence).has_value();
      point.y = was_bridged ? ground : point.y + task_.rise_at(on_map(point));
    }
    return points;
  }

  /// The deepest cut or fill that a section had before.
  double old_fault(Section section) const {
    double fault = 0;
    for (int i = section.first; i <= section.last; ++i) {
      const glm::dvec2 place = on_map(way_.points[i]);
      fault = std::max(fault, std::abs(way_.points[i].y - task_.terrain().height.at(place) +
                                       task_.rise_at(place)));
    }
    return fault;
  }

  /// Returns the first point of what it rebuilt.
  int repair(Section faulty) {
    constexpr double shortest_lead = 25;  // metres before and after the fault
    constexpr double detour_fault = 1.5;  // by which a new route must be better
    constexpr double drowned = 500;
    struct Candidate {
      Section section;
      Stretch stretch;
      double fault;
    };
    std::optional<Candidate> best;
    const double tolerated = std::max(sound_fault, old_fault(faulty) + 1);
    const auto consider = [&](Section section, std::optional<Stretch> stretch, double handicap) {
      if (!stretch) return;
      const double fault = planner_.fault_of(*stretch, way_) + handicap;
      if (!best || fault < best->fault) best = {section, std::move(*stretch), fault};
    };
    int tried = -1;  // the length of the last section
    for (const double lead : {shortest_lead, 4 * shortest_lead, 16 * shortest_lead}) {
      const Section section = widened(faulty, lead, index_, network_, planner_);
      if (section.last == section.first ||
          std::exchange(tried, section.last - section.first) == section.last - section.first)
        continue;
      const Section wider = widened(section, shortest_lead, index_, network_, planner_);
      const bool is_longest = wider.last - wider.first == tried;
      const std::vector<glm::dvec3> points = risen(section);
      consider(section, planner_.regraded(points, way_), 0);
      if (best->fault > tolerated && (lead > shortest_lead || is_longest))
        consider(section, rerouted(points, way_, planner_), detour_fault);
      if (best->fault <= tolerated + detour_fault) break;
    }
    if (!best) return faulty.first;
    if (best->fault > drowned) bridge_still_water(best->stretch);
    report(best->fault > drowned ? 0 : best->fault, tolerated,
           way_.points[(faulty.first + faulty.last) / 2]);
    planner_.build(index_, best->section.first, best->section.last, std::move(best->stretch));
    return best->section.first;
  }

  /// Where no way leads round a lake, the way crosses it.
  void bridge_still_water(Stretch& stretch) const {
    std::vector<glm::dvec3>& points = stretch.points;
    const auto is_wet = [&](glm::dvec3 point) {
      return task_.is_flooded(on_map(point), way_freeboard);
    };
    for (auto first = std::find_if(points.begin() + 1, points.end() - 1, is_wet);
         first != points.end() - 1;) {
      const auto after = std::find_if_not(first, points.end() - 1, is_wet);
      stretch.bridges.push_back({{first - 1, after + 1},
                                 task_.terrain().still_water_at(on_map(*first)),
                                 0,
                                 Bridge::Kind::timber});
      task_.remark_short_reach(
          fmt::format(
              "leaves no way round its water, which a {} crosses on a bridge at {:.0f}, {:.0f}.",
              kind(), first->x, first->z),
          1.5 * task_.revision.reach);
      first = std::find_if(after, points.end() - 1, is_wet);
    }
  }

  void report(double fault, double tolerated, glm::dvec3 where) const {
    constexpr double noted_fault = 15;  // metres
    const auto is_alike = [](const std::string& remark) {
      return remark.find("deep cutting") != std::string::npos;
    };
    if (fault < std::max(noted_fault, 2 * tolerated) ||
        std::ranges::any_of(task_.outcome.remarks, is_alike))
      return;
    task_.remark_short_reach(
        fmt::format(
            "leaves a {} steep, or in a deep cutting or on a high bank, near {:.0f}, {:.0f}.",
            kind(), where.x, where.z),
        task_.revision.reach + fault / planner_.grade_of(way_));
  }

  const char* kind() const { return way_.is_road ? "road" : "lane"; }

  RevisionTask& task_;
  WayNetwork& network_;
  WayPlanner& planner_;
  int index_;
  NetworkWay& way_;
};

/// Rebuilds the end of a way so that it ends on `target`.
void lead_end_to(const Joint& joint, glm::dvec3 target, WayNetwork& network, WayPlanner& planner) {
  constexpr double shortest_lead = 12;  // metres
  constexpr double nudge = 6;           // metres by which an end may simply be pulled
  const NetworkWay& way = network.ways[joint.way];
  const int end = joint.at_start ? 0 : way.last();
  const glm::dvec3 shift = target - way.points[end];
  const double lead =
      shortest_lead + glm::length(on_map(shift)) + 2 * std::abs(shift.y) / planner.grade_of(way);
  const auto [first, last] = widened({end, end}, lead, joint.way, network, planner);
  if (first == last) return;

  std::vector<glm::dvec3> points(way.points.begin() + first, way.points.begin() + last + 1);
  for (int i = 0; i <= last - first; ++i) {
    const double share = double(joint.at_start ? last - first - i : i) / (last - first);
    points[i] += shift * glm::dvec3(square(share), share, square(share));
  }
  (joint.at_start ? points.front() : points.back()) = target;
  points = [&] {
    constexpr double step = 4;  // metres
    if (glm::length(on_map(shift)) <= nudge) return points;
    const Path course = respaced(on_map(points), step);
    std::vector<glm::dvec3> even;
    for (std::size_t i = 0; i < course.size(); ++i)
      even.push_back(at_height(course[i], blend(points.front().y, points.back().y,
                                                double(i) / double(course.size() - 1))));
    std::tie(even.front(), even.back()) = std::pair(points.front(), points.back());
    return even;
  }();
  Stretch best = planner.regraded(points, way);
  if (glm::length(on_map(shift)) > nudge) {
    const std::optional<Stretch> routed = planner.routed({points.front()}, {points.back()}, way);
    if (routed && planner.fault_of(*routed, way) < planner.fault_of(best, way) + 2) best = *routed;
  }
  planner.build(joint.way, first, last, std::move(best));
}

}  // namespace

void repair_ways(RevisionTask& task, WayNetwork& network, WayPlanner& planner) {
  for (int way = 0; way < std::ssize(network.ways); ++way)
    WayRepair(task, network, planner, way).run();
}

void lead_ways_round(const Castle& castle, WayNetwork& network, WayPlanner& planner) {
  constexpr double cleared_radii = 1.6;
  const auto is_inside = [&](glm::dvec3 point) {
    return glm::distance(on_map(point), on_map(castle.position)) < cleared_radii * castle.radius;
  };
  for (int index = 0, count = int(network.ways.size()); index < count; ++index) {
    const NetworkWay& way = network.ways[index];
    const std::vector<glm::dvec3>& points = way.points;
    const auto first = int(std::ranges::find_if(points, is_inside) - points.begin());
    if (first > way.last() || points.back() == castle.position) continue;
    const int last =
        way.last() - int(std::find_if(points.rbegin(), points.rend(), is_inside) - points.rbegin());
    const Section section = widened({std::max(first - 1, 0), std::min(last + 1, way.last())},
                                    castle.radius, index, network, planner);
    const bool passes_through = first > 0 && last < way.last();
    const auto detour =
        passes_through
            ? rerouted({points.begin() + section.first, points.begin() + section.last + 1}, way,
                       planner)
            : std::nullopt;
    detour ? planner.build(index, section.first, section.last, *detour)
           : network.cut(index, std::max(first - 1, 0), std::min(last + 1, way.last()));
  }
}

void rejoin_ways(const std::vector<Joint>& joints, WayNetwork& network, WayPlanner& planner) {
  constexpr double slack = 0.25;         // metres
  constexpr double longest_link = 1000;  // metres
  constexpr int rounds = 3;              // moving an end may part the ways that were joined near it
  for (int round = 0; round < rounds; ++round) {
    for (const Joint& joint : joints) {
      const NetworkWay& way = network.ways[joint.way];
      const NetworkWay& other = network.ways[joint.other];
      if (way.points.empty() || !planner.may_change(on_map(network.end_of(joint)))) continue;
      const glm::dvec3 end = network.end_of(joint);
      // Where two ways end on each other, the later one gives way.
      const bool is_mutual = std::ranges::any_of(joints, [&](const Joint& back) {
        return back.way == joint.other && back.other == joint.way && !other.points.empty() &&
               planner.may_change(on_map(network.end_of(back)));
      });
      if (other.points.empty() || (is_mutual && joint.way < joint.other)) continue;
      const bool needs_point = way.branches && joint.at_start && other.is_road;
      if (needs_point ? std::ranges::count(other.points, end) > 0
                      : distance_to_line(other.points, end) <= joint.gap + slack)
        continue;
      std::optional<glm::dvec3> target;
      double least = longest_link;
      for (const glm::dvec3 point : other.points) {
        const double cost = glm::distance(on_map(point), on_map(end)) +
                            std::abs(point.y - end.y) / planner.grade_of(way) / 2;
        if (cost < least && planner.may_change(on_map(point)))
          std::tie(target, least) = std::pair(point, cost);
      }
      if (target) lead_end_to(joint, *target, network, planner);
    }
  }
}

}  // namespace comarca
