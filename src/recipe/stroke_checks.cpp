// What can be wrong with a stroke, whatever the land.
#include "recipe/stroke_checks.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/text.h"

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
  constexpr double highest = 40000;  // metres
  const StrokeInfo& info = info_of(stroke.kind);
  const double narrowest = is_span(stroke.kind) ? rock_widths.low : 0.01;
  const double widest = is_span(stroke.kind) ? rock_widths.high : 4 * recipe.map.side();
  if (info.has_width && !stroke.is_outline() &&
      !(stroke.width >= narrowest && stroke.width <= widest))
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
  if (stroke.kind == StrokeKind::scatter && stroke.target.empty()) return "needs a scatter `rule`";
  if (changes_objects(stroke.kind) && !stroke.target.empty() &&
      std::ranges::count(recipe.scatter, stroke.target, &ScatterRule::name) == 0)
    return fmt::format("names '{}', which is not among the scatter rules", stroke.target);
  return {};
}

std::string fault_in_name(const Stroke& stroke) {
  const std::u32string letters = letters_of(stroke.name).value_or(U"\n");
  return std::ranges::all_of(letters, is_printable) ? "" : "needs a name that is one line of text";
}

std::string fault_in_rock(const Stroke& stroke) {
  const Range lengths = lengths_of(stroke.kind);
  const double length = distances_along(stroke.points).back();
  if (length < lengths.low || length > lengths.high)
    return fmt::format("is {:.1f} m long, and must be from {} to {} m", length, lengths.low,
                       lengths.high);
  if (glm::distance(stroke.points.front(), stroke.points.back()) < lengths.low / 2)
    return "ends where it begins";
  return fault_in_name(stroke);
}

std::string fault_in_revision(const Stroke& revision, const MapParams& map) {
  constexpr int most_houses = 400;
  if (!(revision.reach >= 0 && revision.reach <= longest_reach(map)))
    return fmt::format("needs a reach from 0 to {:.10g} m", longest_reach(map));
  if (revision.houses < 0 || revision.houses > most_houses)
    return fmt::format("needs from 1 to {} houses", most_houses);
  if (revision.from && !map.limits().contains(*revision.from))
    return "has a `from` that is off the map";
  if (revision.kind == StrokeKind::shift &&
      (revision.by == glm::dvec2(0) || glm::length(revision.by) > longest_reach(map)))
    return fmt::format("needs a `by` of [east, south], up to {:.10g} m long", longest_reach(map));
  if (revision.kind == StrokeKind::biome && std::ranges::count(biome_names, revision.target) == 0)
    return fmt::format("needs a `biome`, and '{}' is not one of {}", revision.target,
                       fmt::join(biome_names, ", "));
  if (revision.kind == StrokeKind::village && !revision.target.empty() &&
      std::ranges::count(village_form_names, revision.target) == 0)
    return fmt::format("needs a `form` that is one of {}", fmt::join(village_form_names, ", "));
  return fault_in_name(revision);
}

}  // namespace

void check_strokes(const Recipe& recipe) {
  if (recipe.sketch.size() > most_sketched)
    throw InputError(fmt::format("sketch: it has at most {} strokes", most_sketched));
  for (const Strokes* strokes : {&recipe.sketch, &recipe.revisions, &recipe.edits}) {
    for (int i = 0; i < strokes->size(); ++i) {
      const Strokes::Entry& stroke = (*strokes)[i];
      std::string fault = fault_in_points(stroke, recipe.map);
      if (fault.empty()) fault = fault_in_values(stroke, recipe);
      if (fault.empty() && stroke.is_revision) fault = fault_in_revision(stroke, recipe.map);
      if (fault.empty() && is_span(stroke.kind)) fault = fault_in_rock(stroke);
      if (!fault.empty()) throw InputError(stroke.title(i) + " " + fault);
    }
  }
}

}  // namespace comarca
