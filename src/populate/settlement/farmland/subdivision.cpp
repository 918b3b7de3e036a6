#include "populate/settlement/farmland/subdivision.h"

#include <algorithm>
#include <optional>

namespace comarca {
namespace {

/// A point on the side that follows corner `side` of a tract's ring.
struct RingPoint {
  std::size_t ring;
  std::size_t side;
  glm::dvec2 place;
  double squareness = 1;  ///< the sine of the angle at which a cut meets it
};

/// A line across a tract, between two points on its rings.
struct Cut {
  RingPoint from;  ///< on the outer ring
  RingPoint to;
  Path line;
};

/// Where a step first leaves the tract.
std::optional<RingPoint> first_exit(const Tract& tract, glm::dvec2 from, glm::dvec2 step) {
  std::optional<RingPoint> exit;
  double soonest = 1;
  for (std::size_t ring = 0; ring < tract.size(); ++ring) {
    const Path& corners = tract[ring];
    for (std::size_t side = 0; side < corners.size(); ++side) {
      const glm::dvec2 edge = corners[side + 1 == corners.size() ? 0 : side + 1] - corners[side];
      const double outward = cross(step, edge);
      const double ahead = cross(corners[side] - from, edge);
      if (outward <= 0 || ahead < 0 || ahead > soonest * outward) continue;
      const double along = cross(corners[side] - from, step);
      if (along < 0 || along > outward) continue;
      soonest = ahead / outward;
      exit = {ring, side, from + step * soonest, outward / (glm::length(step) * glm::length(edge))};
    }
  }
  return exit;
}

/// `heading`, bent a little toward the contour or the fall line, whichever is nearer.
glm::dvec2 bent_to_slope(glm::dvec2 heading, glm::dvec2 gradient, double step) {
  constexpr double bending = 0.016;     // of the way, for each metre
  constexpr double max_bend = 0.5;      // of the way, in one step
  constexpr double least_grade = 0.04;  // rise over run: flatter ground bends nothing
  constexpr double full_grade = 0.2;
  const double grade = glm::length(gradient);
  if (grade == 0) return heading;
  glm::dvec2 axis = gradient / grade;
  if (std::abs(glm::dot(axis, heading)) < std::abs(cross(axis, heading)))
    axis = perpendicular(axis);
  if (glm::dot(axis, heading) < 0) axis = -axis;
  return glm::normalize(
      blend(heading, axis,
            std::min(bending * step, max_bend) * smoothstep(least_grade, full_grade, grade)));
}

/// A random point on the outer ring, with the direction straight into the tract from there.
std::pair<RingPoint, glm::dvec2> random_start(const Path& ring, const std::vector<double>& along,
                                              Random& random) {
  const double distance = random.between(0, along.back());
  const auto side =
      std::size_t(std::upper_bound(along.begin(), along.end() - 1, distance) - along.begin() - 1);
  const glm::dvec2 edge =
      (ring[(side + 1) % ring.size()] - ring[side]) / (along[side + 1] - along[side]);
  return {{0, side, ring[side] + edge * (distance - along[side])}, perpendicular(edge)};
}

/// Steps from `start` across the tract, turning by `steer(heading, place)`, until it meets a ring.
/// Returns nothing if it never does, or comes back to the side that it left.
template <class Steer>
std::optional<Cut> trace_cut(const Tract& tract, const RingPoint& start, glm::dvec2 heading,
                             double step, Steer steer) {
  constexpr int most_steps = 80;
  constexpr double least_cosine = 0.3;  // with the first heading
  const glm::dvec2 first_heading = heading;
  Path line{start.place};
  for (int i = 0; i < most_steps; ++i) {
    if (const std::optional<RingPoint> end = first_exit(tract, line.back(), heading * step)) {
      line.push_back(end->place);
      if (end->ring == 0 && end->side == start.side) return {};
      return Cut{start, *end, std::move(line)};
    }
    line.push_back(line.back() + heading * step);
    const glm::dvec2 next = steer(heading, line.back());
    if (glm::dot(next, first_heading) > least_cosine)
      heading = next;  // a cut must never turn back on itself
  }
  return {};
}

/// Appends the corners of `ring` that come after side `from`, up to side `to`.
void follow_ring(const Path& ring, std::size_t from, std::size_t to, Path& path) {
  do {
    from = (from + 1) % ring.size();
    path.push_back(ring[from]);
  } while (from != to);
}

/// The outer rings after a cut: two, or one if the cut opens a hole to the outside.
std::vector<Path> rings_after(const Tract& tract, const Cut& cut) {
  Path first = cut.line;
  Path second(cut.line.rbegin(), cut.line.rend());
  if (cut.to.ring == 0) {
    follow_ring(tract[0], cut.to.side, cut.from.side, first);
    follow_ring(tract[0], cut.from.side, cut.to.side, second);
    return {std::move(first), std::move(second)};
  }
  follow_ring(tract[cut.to.ring], cut.to.side, cut.to.side, first);
  follow_ring(tract[0], cut.from.side, cut.from.side, second);
  first.insert(first.end(), second.begin(), second.end());
  return {std::move(first)};
}

/// The share of the tract's area that the smaller piece gets.
double balance_of(const Tract& tract, const Cut& cut, double area) {
  constexpr double hole_balance = 0.2;  // what a cut to a hole counts as
  if (cut.to.ring != 0) return hole_balance;
  const double piece = area_of(rings_after(tract, cut)[0]);
  return std::max(std::min(piece, area - piece), 0.0) / area;
}

/// Of a few random cuts, the one that is shortest, squarest and shares the land most evenly.
std::optional<Cut> choose_cut(const Tract& tract, const SubdivisionRules& rules, Random& random) {
  constexpr int tries = 9;
  constexpr int steps_across = 7;
  constexpr double min_step = 18.0;  // metres
  constexpr double max_step = 45.0;
  constexpr double max_curvature = 0.0009;  // radians for each metre
  constexpr double even_balance = 0.4;      // a more even split scores no better
  // The share of the tract's width added to each cut's length, so that tiny cuts do not win.
  constexpr double length_offset = 0.15;
  const double area = area_of(tract[0]);
  const double step = std::clamp(std::sqrt(area) / steps_across, min_step, max_step);
  const std::vector<double> along = distances_along(closed(tract[0]));
  std::optional<Cut> best;
  double best_score = 0;
  for (int i = 0; i < tries; ++i) {
    const auto [start, inward] = random_start(tract[0], along, random);
    const double curl = random.between(-max_curvature, max_curvature) * step;
    std::optional<Cut> cut =
        trace_cut(tract, start, inward, step, [&](glm::dvec2 heading, glm::dvec2 place) {
          return bent_to_slope(glm::normalize(heading + perpendicular(heading) * curl),
                               rules.gradient(place), step);
        });
    if (!cut) continue;
    const double balance = std::min(balance_of(tract, *cut, area), even_balance);
    const double length = distances_along(cut->line).back() + length_offset * std::sqrt(area);
    const double score =
        balance * std::sqrt(balance) * square(square(cut->to.squareness)) / square(length);
    if (score > best_score) std::tie(best, best_score) = std::pair(std::move(cut), score);
  }
  return best;
}

}  // namespace

std::vector<Tract> tracts_of(std::vector<Path> rings) {
  std::ranges::stable_sort(rings, {}, [](const Path& ring) { return std::abs(area_of(ring)); });
  std::vector<Tract> tracts;
  for (const Path& ring : rings) {
    if (area_of(ring) > 0) tracts.push_back({ring});
  }
  for (const Path& ring : rings) {
    if (area_of(ring) >= 0) continue;
    const auto around = std::ranges::find_if(
        tracts, [&](const Tract& tract) { return encloses(tract[0], ring[0]); });
    if (around != tracts.end()) around->push_back(ring);
  }
  return tracts;
}

void subdivide(Tract tract, const SubdivisionRules& rules, Random& random, Subdivision& result) {
  constexpr double smallest_tract = 1500;  // square metres
  constexpr double min_area_factor = 0.7;  // on the wanted area, at random
  constexpr double max_area_factor = 2.1;
  constexpr int max_raggedness = 30;  // perimeter squared over area
  const double area = area_of(tract[0]);
  const double wanted =
      rules.area(centroid_of(tract[0])) * random.between(min_area_factor, max_area_factor);
  const bool ragged = square(perimeter_of(tract[0])) > max_raggedness * area;  // a square has 16
  const bool is_done = area < smallest_tract || (area < wanted && tract.size() == 1 && !ragged);
  const std::optional<Cut> cut = is_done ? std::nullopt : choose_cut(tract, rules, random);
  if (!cut) {
    if (tract.size() == 1) result.parcels.push_back(std::move(tract[0]));
    return;
  }
  result.cuts.push_back(cut->line);
  std::vector<Path> rings = rings_after(tract, *cut);
  for (std::size_t hole = 1; hole < tract.size(); ++hole) {
    if (hole != cut->to.ring) rings.push_back(std::move(tract[hole]));
  }
  for (Tract& piece : tracts_of(std::move(rings)))
    subdivide(std::move(piece), rules, random, result);
}

std::vector<Path> cut_strips(const Path& parcel, glm::dvec2 along, double width, Random& random) {
  constexpr double least_widths = 1.6;  // a narrower parcel is not split
  constexpr double min_split = 0.38;    // of the way across
  constexpr double max_split = 0.62;
  constexpr double least_balance = 0.15;
  const glm::dvec2 across = perpendicular(along);
  const auto offset = [&](glm::dvec2 corner) { return glm::dot(corner - parcel[0], across); };
  const auto [left, right] = std::ranges::minmax(parcel, {}, offset);
  if (offset(right) - offset(left) < least_widths * width) return {parcel};
  const glm::dvec2 middle = blend(left, right, random.between(min_split, max_split));
  constexpr double far = 1e4;  // metres
  const std::optional<RingPoint> start =
      encloses(parcel, middle) ? first_exit({parcel}, middle, along * -far) : std::nullopt;
  const auto straight = [](glm::dvec2 heading, glm::dvec2 /*place*/) { return heading; };
  const std::optional<Cut> cut =
      start ? trace_cut({parcel}, *start, along, far, straight) : std::nullopt;
  if (!cut || balance_of({parcel}, *cut, area_of(parcel)) < least_balance) return {parcel};
  std::vector<Path> strips;
  for (const Path& half : rings_after({parcel}, *cut))
    std::ranges::move(cut_strips(half, along, width, random), std::back_inserter(strips));
  return strips;
}

glm::dvec2 long_axis_of(const Path& polygon) {
  // Doubling each side's angle makes opposite sides agree. The sum is then halved again.
  glm::dvec2 doubled(1e-9, 0);
  for_each_side(polygon, [&](glm::dvec2 from, glm::dvec2 to) {
    const glm::dvec2 side = to - from;
    doubled += glm::dvec2(square(side.x) - square(side.y), 2 * side.x * side.y);
  });
  const glm::dvec2 halfway = glm::normalize(doubled) + glm::dvec2(1, 0);
  return glm::length(halfway) < 1e-9 ? glm::dvec2(0, 1) : glm::normalize(halfway);
}

}  // namespace comarca
