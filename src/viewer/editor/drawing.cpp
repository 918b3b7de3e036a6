#include "viewer/editor/drawing.h"

#include "recipe/stroke_checks.h"
#include "viewer/editor/features.h"

namespace comarca {
namespace {

/// The kind of stroke that a brush draws while Shift is held.
StrokeKind shifted(StrokeKind kind) {
  using enum StrokeKind;
  switch (kind) {
    case raise: return lower;
    case lower: return raise;
    case plant: return clear;
    case clear: return plant;
    case scatter: return sweep;
    case sweep: return scatter;
    case flatten:
    case ramp: return smooth;
    default: return kind;
  }
}

/// Rounds to a tenth of a metre, which keeps recipe files short.
template <class T>
T to_decimetre(T metres) {
  return glm::round(metres * 10.0) / 10.0;
}

double altitude_at(const World& world, glm::dvec2 place) {
  place = world.period().wrapped(place);
  return world.region.recipe.map.floor + world.ground_at(place).height_at(place);
}

/// Whether an edit had better be a revision: it changes the heights at a river, a road or a
/// village. Revisions come before all edits and lie on the solver's grid, so it must be wide enough
/// for that grid, and must not build on an earlier edit.
bool should_revise(const Recipe& recipe, int index, const Region& region) {
  constexpr double least_cells = 5;
  const Strokes::Entry& edit = recipe.edits[index];
  if (!changes_heights(edit.kind) || edit.width < least_cells * recipe.map.solve_lattice().spacing)
    return false;
  for (int i = 0; i < index; ++i) {
    if (changes_heights(recipe.edits[i].kind) && recipe.edits[i].box.overlaps(edit.box))
      return false;
  }
  const auto is_covered = [&](glm::dvec3 point) {
    return edit.box.contains(on_map(point)) &&
           edit.nearest(on_map(point)).distance < edit.width / 2;
  };
  const auto meets = [&](const auto& lines) {
    return std::ranges::any_of(
        lines, [&](const auto& line) { return std::ranges::any_of(line.points, is_covered); });
  };
  const auto has_building = [&](const Village& village) {
    return std::ranges::any_of(village.buildings, is_covered, &Building::position);
  };
  return meets(region.terrain->rivers) || meets(region.settlement->roads) ||
         std::ranges::any_of(region.settlement->villages, has_building);
}

}  // namespace

Range width_limits(StrokeKind kind, const MapParams& map) {
  constexpr double narrowest_share = 0.001;  // of the map's side
  return shapes_rock(kind) ? rock_widths : Range{narrowest_share * map.side(), map.side()};
}

double Brush::width_on(const MapParams& map) const {
  return shapes_rock(kind) ? rock_width
                           : map.side() * (is_edit(kind) ? width
                                           : revises     ? revision_width
                                                         : sketch_width);
}

void Brush::set_width(double metres, const MapParams& map) {
  const Range limits = width_limits(kind, map);
  metres = std::clamp(metres, limits.low, limits.high);
  if (shapes_rock(kind)) return void(rock_width = metres);
  (is_edit(kind) ? width : revises ? revision_width : sketch_width) = metres / map.side();
}

StrokeInProgress::StrokeInProgress(const Brush& brush, bool shift, const Recipe& recipe,
                                   const World& world, glm::dvec2 place)
    : stroke_{shift ? shifted(brush.kind) : brush.kind}, rise_(brush.rise) {
  constexpr double edit_tolerance = 0.03;        // fraction of the stroke's width
  constexpr double revision_tolerance = 0.0012;  // fraction of the map's side
  constexpr double sketch_tolerance = 0.005;     // fraction of the map's side
  const MapParams& map = recipe.map;
  const StrokeKind kind = stroke_.kind;
  if (info_of(kind).has_width) stroke_.width = std::max(to_decimetre(brush.width_on(map)), 0.1);
  stroke_.is_revision = !is_edit(kind) && (brush.revises || !is_sketchable(kind));
  if (stroke_.is_revision) stroke_.reach = std::min(std::round(brush.reach), longest_reach(map));
  tolerance_ = is_edit(kind)
                   ? edit_tolerance * stroke_.width
                   : (stroke_.is_revision ? revision_tolerance : sketch_tolerance) * map.side();
  if (kind == StrokeKind::biome) stroke_.target = brush.biome;
  if (kind == StrokeKind::reroll) stroke_.seed = 1;
  if (is_edit(kind) && !shapes_rock(kind)) stroke_.strength = brush.strength;
  if (kind == StrokeKind::paint) stroke_.target = brush.layer;
  if (kind == StrokeKind::plant) stroke_.target = brush.species;
  if (changes_objects(kind)) stroke_.target = brush.rule;
  if (kind == StrokeKind::scatter && brush.rule.empty() && !recipe.scatter.empty())
    stroke_.target = recipe.scatter.back().name;
  if (kind == StrokeKind::raise || kind == StrokeKind::lower)
    stroke_.heights = {to_decimetre(brush.height)};
  if (kind == StrokeKind::flatten) stroke_.heights = {to_decimetre(altitude_at(world, place))};
  if ((kind == StrokeKind::ridge || kind == StrokeKind::volcano) && !stroke_.is_revision)
    stroke_.heights = {to_decimetre(map.floor + brush.summit * map.relief)};
}

bool StrokeInProgress::has_enough_points() const {
  const Shape shape = info_of(stroke_.kind).shape;
  if (is_span(stroke_.kind) && stroke_.points.size() > 1) {
    const double length = distances_along(stroke_.points).back();
    return length >= lengths_of(stroke_.kind).low && length <= lengths_of(stroke_.kind).high;
  }
  return std::ssize(stroke_.points) >=
         (shape == Shape::outline ? 3 : (shape == Shape::line ? 2 : 1));
}

void StrokeInProgress::extend(Recipe& recipe, glm::dvec2 place) {
  if (!trace_.empty() && (glm::distance(trace_.back(), place) < 2 * tolerance_ ||
                          std::ssize(trace_) >= most_stroke_points))
    return;
  if (info_of(stroke_.kind).shape == Shape::point) trace_.clear();
  // These run straight, over whatever the mouse crosses on its way.
  if (stroke_.kind == StrokeKind::ramp || is_span(stroke_.kind))
    trace_.resize(std::min<std::size_t>(trace_.size(), 1));
  trace_.push_back(to_decimetre(place));
  stroke_.points = simplified(trace_, tolerance_);
  if (!is_edit(stroke_.kind) || !has_enough_points()) return;
  if (index_ && *index_ < recipe.edits.size()) return recipe.edits.replace(*index_, stroke_);
  index_ = recipe.edits.size();
  recipe.edits.push_back(stroke_);
}

/// A plain takes the median height of the ground under the trace, and a lake the lowest. A valley
/// that is a revision follows the ground down, and a ridge stands on the median.
void StrokeInProgress::take_heights_from(const World& world) {
  constexpr double sketch_freeboard = 0.02;  // height above the sea, as a fraction of the relief
  constexpr double revision_freeboard = 0.004;
  const MapParams& map = world.region.recipe.map;
  const double lowest =
      map.floor + map.relief * (world.region.recipe.sea_level() +
                                (stroke_.is_revision ? revision_freeboard : sketch_freeboard));
  const auto ground_at = [&](glm::dvec2 place) {
    return std::max(altitude_at(world, place), lowest);
  };
  if (stroke_.kind == StrokeKind::valley && stroke_.is_revision) {
    if (ground_at(stroke_.points.front()) < ground_at(stroke_.points.back()))
      std::ranges::reverse(stroke_.points);
    const std::vector<double> along = distances_along(stroke_.points);
    const double top = ground_at(stroke_.points.front());
    const double bottom = ground_at(stroke_.points.back());
    for (std::size_t i = 0; i < along.size(); ++i) {
      const double floor =
          std::min(blend(top, bottom, along[i] / along.back()), ground_at(stroke_.points[i]));
      stroke_.heights.push_back(std::round(
          std::clamp(floor, bottom, i > 0 ? std::max(stroke_.heights.back(), bottom) : top)));
    }
    return;
  }
  std::vector<double> ground(trace_.size());
  std::ranges::transform(trace_, ground.begin(), ground_at);
  std::ranges::sort(ground);
  const bool is_low = stroke_.kind == StrokeKind::lake || stroke_.kind == StrokeKind::valley;
  const bool is_peak = stroke_.kind == StrokeKind::ridge || stroke_.kind == StrokeKind::volcano;
  stroke_.heights = {std::round(std::min(
      ground[is_low ? 0 : ground.size() / 2] + (is_peak ? rise_ : 0), map.floor + map.relief))};
}

std::optional<StrokeIndex> StrokeInProgress::finish(Recipe& recipe, const World& world) {
  if (!has_enough_points() && !index_) return {};
  if (index_ && *index_ < recipe.edits.size()) {
    if (!should_revise(recipe, *index_, world.region))
      return StrokeIndex{StrokeRole::edit, *index_};
    recipe.edits.erase(*index_);
    stroke_.is_revision = true;
  }
  if (info_of(stroke_.kind).heights != Heights::none && stroke_.heights.empty())
    take_heights_from(world);
  if (stroke_.kind == StrokeKind::shift) {
    stroke_.by = {std::ceil(bounds_of(stroke_.points).size().x / 4), 0};
    stroke_.reach = std::max(stroke_.reach, reach_for_shift(stroke_.by, recipe.map));
  }
  Strokes& list = recipe.strokes(stroke_.role());
  list.push_back(stroke_);
  return StrokeIndex{stroke_.role(), list.size() - 1};
}

}  // namespace comarca
