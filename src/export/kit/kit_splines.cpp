#include "analysis/gazetteer.h"
#include "export/kit/kit.h"

namespace comarca {
namespace {

/// The indices of the points to keep as spline knots: few, but enough to follow the line closely.
std::vector<std::size_t> choose_knots(std::span<const glm::dvec3> points) {
  constexpr double sideways =
      0.5;  // metres that the straight line between two knots may miss a point
  constexpr double upward = 0.15;
  std::vector<std::size_t> knots{0};
  for (std::size_t end = 2; end < points.size(); ++end) {
    const glm::dvec3 from = points[knots.back()];
    const auto strays = [&](glm::dvec3 point) {
      const glm::dvec3 miss =
          point -
          blend(from, points[end], share_along(on_map(from), on_map(points[end]), on_map(point)));
      return glm::length(on_map(miss)) > sideways || std::abs(miss.y) > upward;
    };
    if (std::ranges::any_of(points.subspan(knots.back(), end - knots.back()), strays))
      knots.push_back(end - 1);
  }
  knots.push_back(points.size() - 1);
  return knots;
}

template <class Width>
Json spline_of(const Kit& kit, const char* kind, const std::string& name,
               std::span<const glm::dvec3> points, Width width) {
  Json spline{{"kind", kind}, {"name", name}};
  const std::vector<std::size_t> knots = choose_knots(points);
  for (std::size_t k = 0; k < knots.size(); ++k) {
    const std::size_t i = knots[k];
    const glm::dvec3 heading =
        points[std::min(i + 1, points.size() - 1)] - points[i > 0 ? i - 1 : 0];
    // A handle is as long as the shorter stretch beside it allows, so that the curve cannot loop.
    const double before = glm::distance(points[i], points[knots[k > 0 ? k - 1 : 1]]);
    const double after =
        glm::distance(points[i], points[knots[k + 1 < knots.size() ? k + 1 : k - 1]]);
    const glm::dvec3 tangent =
        heading * (std::min(before, after) / std::max(glm::length(heading), 1e-9));
    for (int axis = 0; axis < 3; ++axis) {
      spline["points"].push_back(kit.point(points[i])[axis]);
      spline["tangents"].push_back(std::round(1000 * tangent[axis]) / 1000);
    }
    spline["widths"].push_back(std::round(100 * width(i)) / 100);
  }
  return spline;
}

}  // namespace

void write_kit_splines(Kit& kit, const Region& region) {
  Json splines = Json::array();
  const auto add = [&](const char* kind, const std::string& name,
                       std::span<const glm::dvec3> points, auto width) {
    // A spline that crosses several tiles belongs to the one with its midpoint.
    const glm::dvec2 middle = on_map(points[points.size() / 2]);
    const bool is_tiled = kit.out.request.tiles != glm::ivec2(1) || kit.out.bundle != nullptr;
    const Box area = kit.out.lattice.box();
    if (points.size() > 1 &&
        (is_tiled ? area.owns(middle) : bounds_of(on_map(points)).overlaps(area)))
      splines.push_back(spline_of(kit, kind, name.empty() ? kind : name, points, width));
  };
  const Gazetteer names = name_places(region);
  const std::vector<River>& rivers = region.terrain->rivers;
  for (int i = 0; i < std::ssize(rivers); ++i) {
    add("river", names.name_of(PlaceKind::river, i), rivers[i].points,
        [&](std::size_t point) { return rivers[i].widths[point]; });
  }
  for (const Road& road : region.settlement->roads)
    add("road", "", road.own(), [&](std::size_t) { return region.settlement->road_width; });
  for (const Lane& lane : region.settlement->lanes)
    add("lane", "", lane.points, [&](std::size_t) { return lane.width; });
  kit.manifest["splines"] = std::move(splines);
}

}  // namespace comarca
