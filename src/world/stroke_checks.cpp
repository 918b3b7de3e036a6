// What can be wrong with a stroke: before the solve, and after it.
#include "world/stroke_checks.h"

#include <fmt/format.h>

#include "core/error.h"

namespace comarca {
namespace {

std::string fault_in_points(const Strokes::Entry& stroke, const MapParams& map) {
  constexpr double longest_in_regions = 4;
  const Shape shape = info_of(stroke.kind).shape;
  const auto count = std::ssize(stroke.points);
  if (count == 0) return "has no points";
  if (count > most_stroke_points) return fmt::format("has over {} points", most_stroke_points);
  if (shape == Shape::point && count > 1) return "takes one point";
  if (shape == Shape::line && count < 2) return "is a line, and needs at least 2 points";
  if (shape == Shape::outline && count < 3) return "is an outline, and needs at least 3 points";
  const Box allowed = map.limits().grown(map.side());
  const Box span = stroke.box.grown(-stroke.width / 2);
  if (!allowed.contains(span.low) || !allowed.contains(span.high)) {
    const auto stray = std::ranges::find_if_not(
        stroke.points, [&](glm::dvec2 point) { return allowed.contains(point); });
    if (stray != stroke.points.end())
      return fmt::format("has the point {:.10g}, {:.10g}, which is far off the map", stray->x,
                         stray->y);
  }
  if (std::max(span.size().x, span.size().y) > longest_in_regions * map.side()) {
    return fmt::format("is over {:.10g} m across; draw it in parts",
                       longest_in_regions * map.side());
  }
  return {};
}

std::string fault_in_values(const Stroke& stroke, const Recipe& recipe) {
  constexpr double narrowest = 0.01;  // metres
  constexpr double highest = 40000;
  const StrokeInfo& info = info_of(stroke.kind);
  const double widest = 4 * recipe.map.side();
  if (info.has_width && !(stroke.width >= narrowest && stroke.width <= widest))
    return fmt::format("needs a width from {} to {:.10g} m", narrowest, widest);
  if (!(stroke.strength >= 0 && stroke.strength <= 1)) return "needs a strength from 0 to 1";
  const bool one_each =
      info.heights == Heights::each_point && stroke.heights.size() == stroke.points.size();
  if (info.heights != Heights::none && stroke.heights.size() != 1 && !one_each) {
    return info.heights == Heights::one ? "needs one height"
                                        : "needs one height, or one for each point";
  }
  if (std::ranges::any_of(stroke.heights,
                          [&](double height) { return !(std::abs(height) <= highest); }))
    return fmt::format("has a height beyond {} m", highest);
  if (stroke.kind == StrokeKind::paint &&
      std::ranges::count(recipe.layers, stroke.target, &Layer::name) == 0) {
    return stroke.target.empty()
               ? "needs a layer"
               : fmt::format("paints the layer '{}', which is not among the layers", stroke.target);
  }
  if (stroke.kind == StrokeKind::plant && !stroke.target.empty() &&
      std::ranges::count(recipe.trees.species, stroke.target, &Species::name) == 0) {
    return fmt::format("plants '{}', which is not among the species", stroke.target);
  }
  return {};
}

/// Measures the solved land against the promises of the sketch.
struct Inspector {
  const Strokes& sketch;
  double side;
  double floor;
  double relief;
  const Terrain& terrain;
  const Settlement& settlement;

  bool is_wet(glm::dvec2 place) const {
    return terrain.still_water_at(place) > terrain.height.at(place);
  }

  /// The share of the places inside an outline, or along a line, of which `holds`.
  template <class Holds>
  double share_of(const Stroke& stroke, Holds holds) const {
    constexpr int samples_across = 24;
    Path places = stroke.points;
    if (info_of(stroke.kind).shape == Shape::outline) {
      const Lattice lattice = lattice_over(bounds_of(places).grown(0.01), samples_across);
      places.clear();
      lattice.for_each_in(lattice.box(), [&](int col, int row) {
        if (stroke.nearest(lattice.at(col, row)).distance < 0)
          places.push_back(lattice.at(col, row));
      });
    } else if (places.size() > 1 && stroke.kind != StrokeKind::road) {
      places =
          respaced(places, std::max(distances_along(places).back(), 1.0) / (2 * samples_across));
    }
    std::erase_if(places, [&](glm::dvec2 place) { return !terrain.lattice.box().contains(place); });
    return places.empty() ? 1
                          : double(std::ranges::count_if(places, holds)) / double(places.size());
  }

  bool meets_height(const Stroke& stroke, glm::dvec2 place) const {
    const float sign = stroke.kind == StrokeKind::valley ? -1 : 1;
    const Lattice& lattice = terrain.height.lattice;
    float found = sign * terrain.height.at(place);
    lattice.for_each_in(Box{place, place}.grown(stroke.width / 4), [&](int col, int row) {
      if (glm::distance(lattice.at(col, row), place) < stroke.width / 4)
        found = std::max(found, sign * terrain.height.values(col, row));
    });
    return std::abs(floor + sign * found - stroke.height_at(stroke.nearest(place))) <= relief / 10;
  }

  template <class Course>
  static bool passes(const std::vector<Course>& courses, glm::dvec2 place, double reach) {
    return std::ranges::any_of(courses, [&](const Course& course) {
      return std::ranges::any_of(course.points, [&](glm::dvec3 point) {
        return glm::distance(on_map(point), place) <= reach;
      });
    });
  }

  /// Whether a later stroke, or a river, has the right to the ground of stroke `index` at a place.
  bool is_overruled(int index, glm::dvec2 place) const {
    for (int i = 0; i < sketch.size(); ++i) {
      const Stroke& other = sketch[i];
      const bool cuts = other.kind == StrokeKind::river && info_of(sketch[index].kind).has_width;
      const bool covers = i > index && other.kind != StrokeKind::river &&
                          other.kind != StrokeKind::road && sketch[index].kind != StrokeKind::road;
      const double reach = cuts ? river_gap * side : (other.width + sketch[index].width) / 2;
      if (!other.hidden && (cuts || covers) && other.nearest(place).distance < reach) return true;
    }
    return false;
  }

  std::string shortfall(int index) const {
    const Stroke& stroke = sketch[index];
    const double level = stroke.heights.empty() ? 0 : stroke.heights[0] - floor;
    const auto unless = [&](double least, const char* words, auto holds) {
      const double share =
          share_of(stroke, [&](glm::dvec2 at) { return holds(at) || is_overruled(index, at); });
      return share >= least ? "" : fmt::format("{:.0f}% of it {}", 100 * share, words);
    };
    switch (stroke.kind) {
      case StrokeKind::plain:
        return unless(0.9, "is dry and level", [&](glm::dvec2 at) {
          return !is_wet(at) && std::abs(terrain.height.at(at) - level) <= 5;
        });
      case StrokeKind::lake:
        return unless(0.85, "is a lake at that height", [&](glm::dvec2 at) {
          return is_wet(at) && std::abs(terrain.still_water_at(at) - level) <= 2;
        });
      case StrokeKind::sea:
        return unless(0.9, "is under the sea",
                      [&](glm::dvec2 at) { return terrain.height.at(at) < terrain.sea_level; });
      case StrokeKind::river:
        return unless(0.9, "is near water",
                      [&](glm::dvec2 at) { return is_wet(at) || passes(terrain.rivers, at, 60); });
      case StrokeKind::road:
        return unless(1, "has a road at its points",
                      [&](glm::dvec2 at) { return passes(settlement.roads, at, 30); });
      default:
        return unless(1, "is at its height",
                      [&](glm::dvec2 at) { return meets_height(stroke, at); });
    }
  }

  bool rises_in_the_sea(const Stroke& stroke) const {
    const auto is_sea = [&](glm::dvec2 place) {
      return terrain.lattice.box().contains(place) && terrain.height.at(place) < terrain.sea_level;
    };
    return stroke.kind == StrokeKind::river && is_sea(stroke.points.front()) &&
           !is_sea(stroke.points.back());
  }

  const char* cause(const Strokes::Entry& stroke) const {
    constexpr double least_cells = 6;
    if (glm::length(stroke.box.size()) < least_cells * terrain.lattice.spacing)
      return "It is too small for map.grid.";
    const auto beyond = [&](double height) { return height < floor || height > floor + relief; };
    if (std::ranges::any_of(stroke.heights, beyond))
      return "Its height is outside map.floor and map.relief.";
    if (stroke.kind == StrokeKind::sea && terrain.sea_level == no_water)
      return "water.sea_level is 0.";
    if (!stroke.heights.empty() && stroke.heights[0] - floor <= terrain.sea_level + 1)
      return "Its height is not above the sea.";
    return stroke.kind == StrokeKind::road ? "Water or a castle is in the way."
                                           : "Another stroke or a river is in the way.";
  }
};

}  // namespace

void check_strokes(const Recipe& recipe) {
  if (recipe.sketch.size() > most_sketched)
    throw InputError(fmt::format("sketch: it has at most {} strokes", most_sketched));
  for (const Strokes* strokes : {&recipe.sketch, &recipe.edits}) {
    for (int i = 0; i < strokes->size(); ++i) {
      const Strokes::Entry& stroke = (*strokes)[i];
      std::string fault = fault_in_points(stroke, recipe.map);
      if (fault.empty()) fault = fault_in_values(stroke, recipe);
      if (!fault.empty()) throw InputError(stroke.title(i) + " " + fault);
    }
  }
}

std::vector<std::string> unmet_strokes(const Strokes& sketch, const Box& limits, double side,
                                       double floor, double relief, const Terrain& terrain,
                                       const Settlement& settlement) {
  const Inspector inspector{sketch, side, floor, relief, terrain, settlement};
  std::vector<std::string> notes;
  for (int i = 0; i < sketch.size(); ++i) {
    const Strokes::Entry& stroke = sketch[i];
    if (stroke.hidden) continue;
    if (!stroke.box.overlaps(limits)) notes.push_back(stroke.title(i) + " lies off the map.");
    if (inspector.rises_in_the_sea(stroke))
      notes.push_back(stroke.title(i) + " begins in the sea, so it runs the other way.");
    const std::string shortfall = inspector.shortfall(i);
    if (!shortfall.empty())
      notes.push_back(fmt::format("{} cannot be met: {}. {}", sketch[i].title(i), shortfall,
                                  inspector.cause(sketch[i])));
  }
  return notes;
}

}  // namespace comarca
