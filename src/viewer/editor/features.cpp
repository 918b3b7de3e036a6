#include "viewer/editor/features.h"

#include "world/revise/places/revise_castles.h"
#include "world/revise/places/revise_villages.h"

namespace comarca {
namespace {

/// Rounds to a tenth of a metre, which keeps recipe files short.
glm::dvec2 rounded_place(glm::dvec2 place) { return glm::round(place * 10.0) / 10.0; }

double rounded_reach(double metres, const MapParams& map) {
  constexpr double step = 50;  // metres
  return std::clamp(step * std::ceil(metres / step), default_reach, longest_reach(map));
}

std::optional<PlaceKind> place_kind_of(StrokeKind kind) {
  if (kind == StrokeKind::village) return PlaceKind::village;
  if (kind == StrokeKind::castle) return PlaceKind::castle;
  if (kind == StrokeKind::lake) return PlaceKind::lake;
  return kind == StrokeKind::river ? std::optional(PlaceKind::river) : std::nullopt;
}

/// The feature with this index in the region's list of its kind.
PickedFeature feature_of(const Region& region, StrokeKind kind, int index) {
  const Settlement& settlement = *region.settlement;
  PickedFeature feature{kind, {}, {}, index};
  Hash id = 0;
  if (kind == StrokeKind::village) {
    std::tie(feature.shape, id) =
        std::pair(Path{on_map(settlement.villages[index].position)}, settlement.villages[index].id);
  } else if (kind == StrokeKind::castle) {
    std::tie(feature.shape, id) =
        std::pair(Path{on_map(settlement.castles[index].position)}, settlement.castles[index].id);
  } else if (kind == StrokeKind::lake) {
    feature.shape = region.terrain->lakes[index].outline;
  } else if (kind == StrokeKind::river) {
    feature.shape = on_map(region.terrain->rivers[index].points);
  } else {
    const auto lane = index - std::ssize(settlement.roads);
    feature.shape =
        lane < 0 ? on_map(settlement.roads[index].own()) : on_map(settlement.lanes[lane].points);
  }
  feature.at = feature.shape.front();
  for (int i = 0; i < region.recipe.revisions.size() && id != 0; ++i) {
    const auto& place = region.history->outcomes[i]->place;
    if (place && place->first == place_kind_of(kind) && place->second == id &&
        !region.recipe.revisions[i].pinned)
      feature.revision = i;
  }
  return feature;
}

/// The highest point that can be reached from `place` without going down.
glm::dvec2 summit_above(const Field& height, glm::dvec2 place) {
  constexpr int most_steps = 20;
  constexpr double step_cells = 4;  // so that it passes over small bumps
  for (int step = 0; step < most_steps; ++step) {
    const glm::dvec2 from = place;
    for (const glm::ivec2 side : neighbours) {
      const glm::dvec2 next = from + glm::dvec2(side) * step_cells * height.lattice.spacing;
      if (height.at(next) > height.at(place)) place = next;
    }
    if (place == from) break;
  }
  return place;
}

/// A line that leaves a course before its point `at`, passes `through`, and returns to it. It keeps
/// the bends of the course that are larger than `tolerance` metres.
Path bend_through(const Path& course, glm::dvec2 at, glm::dvec2 through, double tolerance) {
  constexpr double shortest_side = 70;  // metres of the course that go, before and after
  constexpr double side_per_offset = 1.8;
  const double side = shortest_side + side_per_offset * glm::distance(at, through);
  const std::vector<double> along = distances_along(course);
  const auto middle = std::ranges::find(course, at) - course.begin();
  const auto index_at = [&](double metres) {
    return std::clamp<std::ptrdiff_t>(std::ranges::lower_bound(along, metres) - along.begin(), 1,
                                      std::max<std::ptrdiff_t>(std::ssize(course) - 2, 1));
  };
  const std::ptrdiff_t first = index_at(along[middle] - side);
  const std::ptrdiff_t last = index_at(along[middle] + side);
  if (middle <= first || middle >= last) return {course[first], through, course[last]};
  Path line;
  for (std::ptrdiff_t i = first; i <= last; ++i) {
    const double share = smoothstep(along[i < middle ? first : last], along[middle], along[i]);
    line.push_back(course[i] + (through - at) * share);
  }
  return simplified(line, tolerance);
}

Stroke pin_of(const Region& region, const PickedFeature& feature) {
  constexpr double tolerance = 0.0012;  // of the map's side
  Stroke pin = revision_at(feature.kind, feature.shape.front());
  pin.pinned = true;
  if (feature.shape.size() > 1)
    pin.points = simplified(feature.shape, tolerance * region.recipe.map.side());
  if (feature.kind == StrokeKind::lake && pin.points.size() < 3) pin.points = feature.shape;
  for (glm::dvec2& point : pin.points) point = rounded_place(point);
  if (feature.kind == StrokeKind::lake)
    pin.heights = {
        std::round(10 * (region.recipe.map.floor + region.terrain->lakes[feature.index].level)) /
        10};
  if (feature.kind == StrokeKind::castle)
    pin.seed = std::int64_t(region.settlement->castles[feature.index].seed);
  if (feature.kind == StrokeKind::village) {
    const Village& village = region.settlement->villages[feature.index];
    pin.seed = std::int64_t(village.seed);
    pin.houses = village.houses;
    pin.target = village_form_names[int(village.form)];
  }
  return pin;
}

}  // namespace

std::optional<PickedFeature> pick_feature(const Region& region, glm::dvec2 place, double reach) {
  const Settlement& settlement = *region.settlement;
  if (const auto castle = castle_near(settlement, place))
    return feature_of(region, StrokeKind::castle, *castle);
  if (const auto village = village_near(settlement, place))
    return feature_of(region, StrokeKind::village, *village);
  std::optional<PickedFeature> nearest;
  const auto consider = [&](StrokeKind kind, int count, auto points_of) {
    for (int index = 0; index < count; ++index) {
      for (const glm::dvec3 point : points_of(index)) {
        if (glm::distance(on_map(point), place) >= reach) continue;
        reach = glm::distance(on_map(point), place);
        nearest = {kind, {}, on_map(point), index};
      }
    }
  };
  const auto roads = int(settlement.roads.size());
  consider(StrokeKind::river, int(region.terrain->rivers.size()),
           [&](int i) { return std::span(region.terrain->rivers[i].points); });
  consider(StrokeKind::road, roads + int(settlement.lanes.size()), [&](int i) {
    return i < roads ? settlement.roads[i].own()
                     : std::span<const glm::dvec3>(settlement.lanes[i - roads].points);
  });
  if (nearest) {
    nearest->shape = feature_of(region, nearest->kind, nearest->index).shape;
    return nearest;
  }
  for (int i = 0; i < std::ssize(region.terrain->lakes); ++i) {
    if (encloses(region.terrain->lakes[i].outline, place))
      return PickedFeature{StrokeKind::lake, region.terrain->lakes[i].outline, place, i};
  }
  return {};
}

std::optional<PickedFeature> pick_hill(const Region& region, glm::dvec2 place) {
  constexpr int spokes = 16;
  constexpr int shortest_steps = 4;
  constexpr int longest_steps = 28;
  constexpr double foot_grade = 0.05;  // gentler ground is no longer the hill's
  constexpr double least_height = 6;   // metres from its foot to its top, on average
  const Field& height = region.terrain->height;
  const double step = 2 * height.lattice.spacing;
  const glm::dvec2 top = summit_above(height, place);
  std::vector<double> radii;
  double fall = 0;
  for (int spoke = 0; spoke < spokes; ++spoke) {
    const glm::dvec2 out = direction(double(spoke) / spokes) * step;
    const auto at = [&](int steps) { return height.at(top + out * double(steps)); };
    int steps = shortest_steps;
    while (steps < longest_steps && at(steps) - at(steps + 3) > 3 * foot_grade * step) ++steps;
    radii.push_back(steps + 1);
    fall += (at(0) - at(steps)) / spokes;
  }
  if (fall < least_height) return {};
  PickedFeature hill{StrokeKind::shift, {}, top};
  for (int spoke = 0; spoke < spokes; ++spoke) {
    const double radius =
        (radii[(spoke + spokes - 1) % spokes] + 2 * radii[spoke] + radii[(spoke + 1) % spokes]) / 4;
    hill.shape.push_back(glm::round(top + direction(double(spoke) / spokes) * step * radius));
  }
  return encloses(hill.shape, place) ? std::optional(hill) : std::nullopt;
}

Stroke revision_at(StrokeKind kind, glm::dvec2 place) {
  return {.kind = kind, .points = {rounded_place(place)}, .is_revision = true};
}

double reach_for_shift(glm::dvec2 by, const MapParams& map) {
  constexpr double unfaded_share = 0.6;  // of a zone's usable reach
  constexpr double guard_cells = 6;
  return rounded_reach(glm::length(by) / unfaded_share + guard_cells * map.solve_lattice().spacing,
                       map);
}

std::optional<int> FeatureDrag::update(Recipe& recipe, glm::dvec2 place) {
  constexpr double bend_margin = 160;    // metres of reach beyond the old course
  constexpr double river_tolerance = 4;  // metres
  const glm::dvec2 offset = glm::round(place - grip_);
  if (feature_.kind == StrokeKind::lake || offset == glm::dvec2(0)) return index_;
  if (index_ && *index_ >= recipe.revisions.size()) index_.reset();
  Stroke revision = revision_at(feature_.kind, feature_.at + offset);
  if (feature_.kind == StrokeKind::shift) {
    revision.points = feature_.shape;
    revision.by = offset;
    revision.reach = reach_for_shift(offset, recipe.map);
  } else if (!is_site(feature_.kind)) {
    // A road finds its own way between a few points.
    const double tolerance =
        feature_.kind == StrokeKind::river ? river_tolerance : glm::length(offset) / 3;
    revision.points = bend_through(feature_.shape, feature_.at, feature_.at + offset, tolerance);
    for (glm::dvec2& point : revision.points) point = rounded_place(point);
    revision.reach = rounded_reach(glm::length(offset) + bend_margin, recipe.map);
  } else if (index_) {
    const Path point = revision.points;
    revision = recipe.revisions[*index_];
    revision.points = point;
  } else {
    revision.from = rounded_place(feature_.at);
  }
  index_ ? recipe.revisions.replace(*index_, revision) : recipe.revisions.push_back(revision);
  return index_ = index_.value_or(recipe.revisions.size() - 1);
}

bool remove_feature(Recipe& recipe, const PickedFeature& feature) {
  if (feature.kind == StrokeKind::river || feature.kind == StrokeKind::shift) return false;
  if (feature.revision && *feature.revision < recipe.revisions.size() &&
      !recipe.revisions[*feature.revision].from) {
    recipe.revisions.erase(*feature.revision);
  } else {
    recipe.revisions.push_back(revision_at(StrokeKind::remove, feature.at));
  }
  return true;
}

std::optional<int> find_pin(const Recipe& recipe, const Region& region,
                            const PickedFeature& feature) {
  // Under another seed, a pinned place lies only near its pin.
  constexpr double near = 60;  // metres
  const Stroke own = pin_of(region, feature);
  for (int i = 0; i < recipe.revisions.size(); ++i) {
    const Stroke& pin = recipe.revisions[i];
    const double reach = is_site(pin.kind) ? recipe.villages.leeway + near : near;
    const auto is_near = [&](glm::dvec2 point) { return own.nearest(point).distance < reach; };
    if (pin.pinned && pin.kind == feature.kind &&
        2 * std::ranges::count_if(pin.points, is_near) > std::ssize(pin.points))
      return i;
  }
  return {};
}

int pin_feature(Recipe& recipe, const Region& region, const PickedFeature& feature) {
  if (const std::optional<int> known = find_pin(recipe, region, feature)) return *known;
  Stroke pin = pin_of(region, feature);
  if (const std::optional<PlaceKind> kind = place_kind_of(feature.kind))
    pin.name = name_places(region).name_of(*kind, feature.index);
  recipe.revisions.push_back(std::move(pin));
  return recipe.revisions.size() - 1;
}

void rename_and_pin(Recipe& recipe, const Region& region, const PlaceName& place,
                    const std::string& name) {
  constexpr std::array kinds{StrokeKind::village, StrokeKind::castle, StrokeKind::river,
                             StrokeKind::lake};  // by PlaceKind
  rename(recipe, place, name);
  const PickedFeature feature = feature_of(region, kinds[int(place.kind)], place.index);
  const bool is_blank = name.find_first_not_of(' ') == std::string::npos;
  const std::optional<int> index =
      is_blank ? find_pin(recipe, region, feature) : pin_feature(recipe, region, feature);
  if (!index) return;
  Stroke pin = recipe.revisions[*index];
  pin.name = is_blank ? "" : name;
  recipe.revisions.replace(*index, std::move(pin));
}

int count_sketchable(const Recipe& recipe) { return recipe.revisions.shown(is_sketchable).size(); }

void regrow_country(Recipe& recipe) {
  std::vector<Stroke> kept;
  for (int i = 0; i < recipe.revisions.size(); ++i) {
    const Stroke& revision = recipe.revisions[i];
    if (is_sketchable(revision.kind) && !revision.hidden) {
      recipe.sketch.push_back({.kind = revision.kind,
                               .points = revision.points,
                               .heights = revision.heights,
                               .width = revision.width,
                               .name = revision.name});
    } else {
      kept.push_back(revision);
    }
  }
  recipe.revisions = Strokes(std::move(kept));
}

}  // namespace comarca
