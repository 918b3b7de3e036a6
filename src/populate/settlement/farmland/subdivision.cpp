#include "populate/settlement/farmland/subdivision.h"

#include <algorithm>
#include <optional>

namespace comarca {
namespace {

/// A point on the side that follows corner `side` of a tract's ring.
struct Landing {
  std::size_t ring;
  std::size_t side;
  glm::dvec2 place;
  double squareness = 1;  ///< the sine of the angle at which a cut meets it
};

struct Cut {
  Landing from;  ///< on the outer ring
  Landing to;
  Path line;
};

/// Where a step first leaves the tract.
std::optional<Landing> first_exit(const Tract& tract, glm::dvec2 from, glm::dvec2 step) {
  std::optional<Landing> exit;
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
  constexpr double bending = 0.016;  // of the way, for each metre
  const double grade = glm::length(gradient);
  if (grade == 0) return heading;
  glm::dvec2 axis = gradient / grade;
  if (std::abs(glm::dot(axis, heading)) < std::abs(cross(axis, heading)))
    axis = perpendicular(axis);
  if (glm::dot(axis, heading) < 0) axis = -axis;
  return glm::normalize(
      blend(heading, axis, std::min(bending * step, 0.5) * smoothstep(0.04, 0.2, grade)));
}

/// A random point on the outer ring, with the direction straight into the tract from there.
std::pair<Landing, glm::dvec2> random_start(const Path& ring, const std::vector<double>& along,
                                            Random& random) {
  const double distance = random.between(0, along.back());
  const auto side =
      std::size_t(std::upper_bound(along.begin(), along.end() - 1, distance) - along.begin() - 1);
  const glm::dvec2 edge =
      (ring[(side + 1) % ring.size()] - ring[side]) / (along[side + 1] - along[side]);
  return {{0, side, ring[side] + edge * (distance - along[side])}, perpendicular(edge)};
}

template <class Steer>
std::optional<Cut> trace_cut(const Tract& tract, const Landing& start, glm::dvec2 heading,
                             double step, Steer steer) {
  constexpr int most_steps = 80;
  const glm::dvec2 first_heading = heading;
  Path line{start.place};
  for (int i = 0; i < most_steps; ++i) {
    if (const std::optional<Landing> end = first_exit(tract, line.back(), heading * step)) {
      line.push_back(end->place);
      if (end->ring == 0 && end->side == start.side) return {};
      return Cut{start, *end, std::move(line)};
    }
    line.push_back(line.back() + heading * step);
    const glm::dvec2 next = steer(heading, line.back());
    if (glm::dot(next, first_heading) > 0.3)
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
  if (cut.to.ring != 0) return 0.2;
  const double piece = area_of(rings_after(tract, cut)[0]);
  return std::max(std::min(piece, area - piece), 0.0) / area;
}

/// Of a few random cuts, the one that is shortest, squarest and shares the land most evenly.
std::optional<Cut> choose_cut(const Tract& tract, const SubdivisionRules& rules, Random& random) {
  constexpr int tries = 9;
  const double area = area_of(tract[0]);
  const double step = std::clamp(std::sqrt(area) / 7, 18.0, 45.0);
  const std::vector<double> along = distances_along(closed(tract[0]));
  std::optional<Cut> best;
  double best_score = 0;
  for (int i = 0; i < tries; ++i) {
    const auto [start, inward] = random_start(tract[0], along, random);
    const double curl = random.between(-0.0009, 0.0009) * step;
    std::optional<Cut> cut =
        trace_cut(tract, start, inward, step, [&](glm::dvec2 heading, glm::dvec2 place) {
          return bent_to_slope(glm::normalize(heading + perpendicular(heading) * curl),
                               rules.gradient(place), step);
        });
    if (!cut) continue;
    const double balance = std::min(balance_of(tract, *cut, area), 0.4);
    const double length = distances_along(cut->line).back() + 0.15 * std::sqrt(area);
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
  const double area = area_of(tract[0]);
  const double wanted = rules.area(centroid_of(tract[0])) * random.between(0.7, 2.1);
  const bool ragged = square(perimeter_of(tract[0])) > 30 * area;  // a square has 16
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
  const glm::dvec2 across = perpendicular(along);
  const auto offset = [&](glm::dvec2 corner) { return glm::dot(corner - parcel[0], across); };
  const auto [left, right] = std::ranges::minmax(parcel, {}, offset);
  if (offset(right) - offset(left) < 1.6 * width) return {parcel};
  const glm::dvec2 middle = blend(left, right, random.between(0.38, 0.62));
  constexpr double far = 1e4;  // metres
  const std::optional<Landing> start =
      encloses(parcel, middle) ? first_exit({parcel}, middle, along * -far) : std::nullopt;
  const auto straight = [](glm::dvec2 heading, glm::dvec2 /*place*/) { return heading; };
  const std::optional<Cut> cut =
      start ? trace_cut({parcel}, *start, along, far, straight) : std::nullopt;
  if (!cut || balance_of({parcel}, *cut, area_of(parcel)) < 0.15) return {parcel};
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
