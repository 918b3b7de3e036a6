#include "viewer/editor/drawing.h"

#include "recipe/stroke_checks.h"
#include "viewer/editor/placing.h"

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
  return world.region.recipe.map.floor + world.ground_at(place).height_at(place);
}

/// Makes a stroke that follows `course` to within `tolerance` metres.
Stroke traced(StrokeKind kind, const Path& course, double tolerance) {
  Stroke stroke{kind, simplified(course, tolerance)};
  for (glm::dvec2& point : stroke.points) point = to_decimetre(point);
  return stroke;
}

}  // namespace

StrokeInProgress::StrokeInProgress(Brush brush, bool shift, const Recipe& recipe,
                                   const World& world, glm::dvec2 place)
    : stroke_{shift ? shifted(brush.kind) : brush.kind} {
  constexpr double edit_tolerance = 0.03;     // fraction of the stroke's width
  constexpr double sketch_tolerance = 0.005;  // fraction of the map's side
  const MapParams& map = recipe.map;
  const StrokeKind kind = stroke_.kind;
  if (info_of(kind).has_width)
    stroke_.width = std::max(to_decimetre(brush.width_fraction() * map.side()), 0.1);
  tolerance_ = is_edit(kind) ? edit_tolerance * stroke_.width : sketch_tolerance * map.side();
  if (is_edit(kind)) stroke_.strength = brush.strength;
  if (kind == StrokeKind::paint) stroke_.target = brush.layer;
  if (kind == StrokeKind::plant) stroke_.target = brush.species;
  if (kind == StrokeKind::raise || kind == StrokeKind::lower)
    stroke_.heights = {to_decimetre(brush.height)};
  if (kind == StrokeKind::flatten) stroke_.heights = {to_decimetre(altitude_at(world, place))};
  if (kind == StrokeKind::ridge || kind == StrokeKind::volcano)
    stroke_.heights = {to_decimetre(map.floor + brush.summit * map.relief)};
}

bool StrokeInProgress::has_enough_points() const {
  const Shape shape = info_of(stroke_.kind).shape;
  return std::ssize(stroke_.points) >=
         (shape == Shape::outline ? 3 : (shape == Shape::line ? 2 : 1));
}

void StrokeInProgress::extend(Recipe& recipe, glm::dvec2 place) {
  if (!trace_.empty() && (glm::distance(trace_.back(), place) < 2 * tolerance_ ||
                          std::ssize(trace_) >= most_stroke_points))
    return;
  if (stroke_.kind == StrokeKind::volcano) trace_.clear();
  if (stroke_.kind == StrokeKind::ramp) trace_.resize(std::min<std::size_t>(trace_.size(), 1));
  trace_.push_back(to_decimetre(place));
  stroke_.points = simplified(trace_, tolerance_);
  if (!is_edit(stroke_.kind) || !has_enough_points()) return;
  if (index_ && *index_ < recipe.edits.size()) return recipe.edits.replace(*index_, stroke_);
  index_ = recipe.edits.size();
  recipe.edits.push_back(stroke_);
}

std::optional<int> StrokeInProgress::finish(Recipe& recipe, const World& world) {
  constexpr double least_freeboard = 0.02;  // height above the sea, as a fraction of the relief
  if (is_edit(stroke_.kind) || !has_enough_points()) return index_;
  if (info_of(stroke_.kind).heights != Heights::none && stroke_.heights.empty()) {
    // A plain takes the median height of the ground under the trace; a lake or valley the lowest.
    std::vector<double> ground;
    for (const glm::dvec2 place : trace_) ground.push_back(altitude_at(world, place));
    std::ranges::sort(ground);
    const double lowest =
        recipe.map.floor + (recipe.sea_level() + least_freeboard) * recipe.map.relief;
    stroke_.heights = {std::round(
        std::max(ground[stroke_.kind == StrokeKind::plain ? ground.size() / 2 : 0], lowest))};
  }
  recipe.sketch.push_back(stroke_);
  return recipe.sketch.size() - 1;
}

std::optional<std::string> pin_feature(Recipe& recipe, const Region& region, glm::dvec2 place,
                                       double reach) {
  constexpr double pin_tolerance = 0.003;  // fraction of the map's side
  const double tolerance = pin_tolerance * recipe.map.side();
  const auto add = [&](Stroke stroke) {
    std::string what = info_of(stroke.kind).name;
    // A nearby stroke of the same kind means that the feature is pinned already.
    for (int i = 0; i < recipe.sketch.size(); ++i) {
      if (recipe.sketch[i].kind == stroke.kind &&
          recipe.sketch[i].nearest(place).distance < reach + 4 * tolerance)
        return what;
    }
    recipe.sketch.push_back(std::move(stroke));
    return what;
  };
  constexpr double village_centre_radius = 50;  // metres
  if (SitePlacement(PlaceKind::castle, recipe, region)
          .pin_near(place, recipe.castles.radius + reach))
    return "castle";
  if (SitePlacement(PlaceKind::village, recipe, region)
          .pin_near(place, village_centre_radius + reach))
    return "village";
  for (const Lake& lake : region.terrain->lakes) {
    Stroke stroke = traced(StrokeKind::lake, lake.outline, tolerance / 2);
    stroke.heights = {to_decimetre(recipe.map.floor + lake.level)};
    if (stroke.points.size() > 2 && stroke.nearest(place).distance < 0)
      return add(std::move(stroke));
  }
  std::optional<Stroke> nearest;
  const auto consider = [&](StrokeKind kind, std::span<const glm::dvec3> course) {
    if (course.size() < 2) return;
    const double distance = Stroke{kind, on_map(course)}.nearest(place).distance;
    if (distance < reach)
      std::tie(nearest, reach) = std::pair(traced(kind, on_map(course), tolerance), distance);
  };
  for (const River& river : region.terrain->rivers) consider(StrokeKind::river, river.points);
  for (const Road& road : region.settlement->roads) consider(StrokeKind::road, road.own());
  return nearest ? std::optional(add(*nearest)) : std::nullopt;
}

}  // namespace comarca
