#include "analysis/sketch_notes.h"

#include <fmt/format.h>

namespace comarca {
namespace {

constexpr double river_reach = 60;  // metres from a river's line to its water, at most
constexpr double road_reach = 30;   // metres from a road's points to the road, at most

/// What a kind of stroke promises: `words` are true of at least this share of it.
struct Promise {
  double share;
  const char* words;
};

Promise promise_of(StrokeKind kind) {
  switch (kind) {
    case StrokeKind::plain: return {0.9, "is dry and level"};
    case StrokeKind::lake: return {0.85, "is a lake at that height"};
    case StrokeKind::sea: return {0.9, "is under the sea"};
    case StrokeKind::river: return {0.9, "is near water"};
    case StrokeKind::road: return {1, "has a road at its points"};
    default: return {1, "is at its height"};
  }
}

/// Places spread evenly inside an outline or along a line, or a road's own points.
Path places_on(const Stroke& stroke) {
  constexpr int samples_across = 24;
  if (info_of(stroke.kind).shape != Shape::outline) {
    if (stroke.points.size() == 1 || stroke.kind == StrokeKind::road) return stroke.points;
    const double length = std::max(distances_along(stroke.points).back(), 1.0);
    return respaced(stroke.points, length / (2 * samples_across));
  }
  const Lattice lattice = lattice_over(bounds_of(stroke.points).grown(0.01), samples_across);
  Path places;
  lattice.for_each_in(lattice.box(), [&](int col, int row) {
    if (stroke.nearest(lattice.at(col, row)).distance < 0) places.push_back(lattice.at(col, row));
  });
  return places;
}

/// The height of a course at its nearest point to `place`, if that is within `reach`.
std::optional<double> height_near(std::span<const glm::dvec3> course, glm::dvec2 place,
                                  double reach) {
  std::optional<double> height;
  for (std::size_t i = 1; i < course.size(); ++i) {
    const double along = share_along(on_map(course[i - 1]), on_map(course[i]), place);
    const glm::dvec3 point = blend(course[i - 1], course[i], along);
    const double distance = glm::distance(on_map(point), place);
    if (distance <= reach) std::tie(height, reach) = std::pair(point.y, distance);
  }
  return height;
}

template <class Holds>
bool is_mostly(const Path& places, Holds holds) {
  return 2 * std::ranges::count_if(places, holds) > std::ssize(places);
}

/// Checks the strokes of one sketch, each known by its index in the recipe.
class Inspector {
 public:
  Inspector(const Strokes& drawn, const MapParams& map, const Sketch& sketch,
            const DrainedTerrain& terrain, const Settlement& settlement)
      : drawn_(drawn),
        floor_(map.floor),
        relief_(map.relief),
        sketch_(sketch),
        terrain_(terrain),
        settlement_(settlement) {
    std::size_t next = 0;
    for (int i = 0; i < drawn.size(); ++i) {
      Stroke& stroke = strokes_.emplace_back(drawn[i]);
      in_sketch_.push_back(next);
      if (stroke.hidden || stroke.kind == StrokeKind::road) continue;
      stroke.points = sketch.strokes[next].points;
      next += with_copies(Strokes({drawn[i]}), map).size();
    }
  }

  /// Each follows the stroke's title.
  std::vector<std::string> remarks_on(int index) const {
    if (strokes_[index].hidden) return {};
    if (!drawn_[index].box.overlaps(sketch_.limits)) return {"lies off the map."};
    Path places = places_on(strokes_[index]);
    std::erase_if(places, [&](glm::dvec2 place) { return !sketch_.limits.contains(place); });
    const std::size_t total = places.size();
    if (total == 0 && info_of(strokes_[index].kind).shape == Shape::outline)
      return {"encloses no ground on the map."};
    std::erase_if(places, [&](glm::dvec2 place) { return !is_solved(place); });
    std::vector<std::string> remarks{direction(index, places), lower_already(index, places),
                                     shortfall(index, places, total)};
    std::erase(remarks, "");
    return remarks;
  }

 private:
  bool is_solved(glm::dvec2 place) const { return terrain_.lattice.box().contains(place); }
  bool is_sea(glm::dvec2 place) const { return terrain_.height.at(place) < terrain_.sea_level; }
  bool is_wet(glm::dvec2 place) const {
    return terrain_.still_water_at(place) > terrain_.height.at(place);
  }

  /// The surface of the first river of that role within `reach`.
  std::optional<double> river_near(glm::dvec2 place, double reach, River::Role role) const {
    for (const River& river : terrain_.rivers) {
      if (river.role != role) continue;
      if (const auto surface = height_near(river.points, place, reach)) return surface;
    }
    return {};
  }

  /// Metres above the floor.
  double wanted_at(const Stroke& stroke, glm::dvec2 place) const {
    return stroke.height_at(stroke.nearest(place)) - floor_;
  }

  /// The highest ground within a quarter of the stroke's width, or a valley's lowest.
  double found_at(const Stroke& stroke, glm::dvec2 place) const {
    const float sign = stroke.kind == StrokeKind::valley ? -1 : 1;
    const Lattice& lattice = terrain_.height.lattice;
    float found = sign * terrain_.height.at(place);
    lattice.for_each_in(Box{place, place}.grown(stroke.width / 4), [&](int col, int row) {
      if (glm::distance(lattice.at(col, row), place) < stroke.width / 4)
        found = std::max(found, sign * terrain_.height.values(col, row));
    });
    return sign * found;
  }

  /// A road that is drawn to a castle's ground ends in that castle's middle.
  bool is_in_served_castle(glm::dvec2 place) const {
    return std::ranges::any_of(settlement_.castles, [&](const Castle& castle) {
      return glm::distance(on_map(castle.position), place) < plateau_radii * castle.radius &&
             std::ranges::any_of(settlement_.roads, [&](const Road& road) {
               return road.from.position == castle.position || road.to.position == castle.position;
             });
    });
  }

  bool is_met(const Stroke& stroke, glm::dvec2 place) const {
    const auto passes = [&](const auto& courses, double reach) {
      return std::ranges::any_of(courses, [&](const auto& course) {
        return height_near(course.points, place, reach).has_value();
      });
    };
    switch (stroke.kind) {
      case StrokeKind::plain:
        return !is_wet(place) &&
               std::abs(terrain_.height.at(place) - wanted_at(stroke, place)) <= 5;
      case StrokeKind::lake:
        return is_wet(place) &&
               std::abs(terrain_.still_water_at(place) - wanted_at(stroke, place)) <= 2;
      case StrokeKind::sea: return is_sea(place);
      case StrokeKind::river: return is_wet(place) || passes(terrain_.rivers, river_reach);
      case StrokeKind::road:
        return passes(settlement_.roads, road_reach) || is_in_served_castle(place);
      default: return std::abs(found_at(stroke, place) - wanted_at(stroke, place)) <= relief_ / 10;
    }
  }

  bool was_lower(int index, glm::dvec2 place) const {
    const Stroke& stroke = strokes_[index];
    if (stroke.kind != StrokeKind::valley) return false;
    const double eroded = relief_ / 20;  // metres that streams cut below the base land anyway
    return std::max(sketch_.lowest_uncut(in_sketch_[index], place) - eroded,
                    found_at(stroke, place)) < wanted_at(stroke, place);
  }

  std::string lower_already(int index, const Path& places) const {
    const auto count = std::ranges::count_if(places, [&](auto at) { return was_lower(index, at); });
    const bool is_missed = std::ranges::any_of(
        places, [&](auto at) { return was_lower(index, at) && !is_met(strokes_[index], at); });
    if (!is_missed && 10 * count <= std::ssize(places)) return {};  // a tenth of it may be
    return fmt::format(
        "is above the ground along {:.0f}% of it. The ground is lower already, and a valley never "
        "raises it.",
        100 * double(count) / double(places.size()));
  }

  /// Says so if a river does not run the way that it was drawn.
  std::string direction(int index, const Path& places) const {
    const Stroke& stroke = strokes_[index];
    if (stroke.kind != StrokeKind::river || places.size() < 2) return {};
    const auto holds_ends = is_solved(stroke.points.front()) && is_solved(stroke.points.back());
    if (holds_ends && is_sea(stroke.points.front()) && !is_sea(stroke.points.back()))
      return "begins in the sea, so it runs the other way.";
    // Each stretch of the line votes by the nearest stretch of a drawn river.
    int along = 0;
    int against = 0;
    for (int i = 0; i < std::ssize(places); ++i) {
      const double alignment = glm::dot(heading_at(places, i), flow_at(places[i]));
      along += int(alignment > 0.5);
      against += int(alignment < -0.5);
    }
    constexpr int stray_votes = 8;  // one in so many may come from a bend or another river
    if (stray_votes * against <= along + against) return {};
    return stray_votes * along <= against
               ? "was drawn uphill, so it runs the other way."
               : "was drawn partly uphill, so that part runs the other way.";
  }

  /// The direction of the nearest drawn river, or zero if there is none near.
  glm::dvec2 flow_at(glm::dvec2 place) const {
    glm::dvec2 flow(0);
    double reach = river_reach;
    for (const River& river : terrain_.rivers) {
      if (river.role != River::Role::drawn) continue;
      const Stroke course{StrokeKind::river, on_map(river.points)};
      const Nearest nearest = course.nearest(place);
      if (nearest.distance < reach)
        std::tie(flow, reach) =
            std::pair(heading_at(course.points, nearest.segment), nearest.distance);
    }
    return flow;
  }

  /// Whether stroke `other` is later than stroke `index`, and has the right to a place.
  bool covers(int other, int index, glm::dvec2 place, double margin) const {
    const Stroke& later = strokes_[other];
    const Stroke& stroke = strokes_[index];
    return other > index && !later.hidden && later.kind != StrokeKind::river &&
           later.kind != StrokeKind::road && stroke.kind != StrokeKind::road &&
           later.nearest(place).distance < (later.width + stroke.width) / 2 + margin;
  }

  /// A river's gorge through a ridge is promised, and so is a later stroke's ground.
  bool is_overruled(int index, glm::dvec2 place) const {
    for (int i = 0; i < std::ssize(strokes_); ++i) {
      const Stroke& other = strokes_[i];
      const bool cuts = other.kind == StrokeKind::river && !other.hidden &&
                        info_of(strokes_[index].kind).has_width &&
                        other.nearest(place).distance < river_valley_reach * sketch_.side;
      if (cuts || covers(i, index, place, 0)) return true;
    }
    return false;
  }

  /// `places` are those of the stroke's `total` that are solved.
  std::string shortfall(int index, const Path& places, std::size_t total) const {
    const Promise promise = promise_of(strokes_[index].kind);
    Path missed = places;
    std::erase_if(missed, [&](glm::dvec2 place) {
      return is_met(strokes_[index], place) || was_lower(index, place);
    });
    const double met = 1 - double(missed.size()) / double(std::max<std::size_t>(places.size(), 1));
    // Overruled ground is excused, unless most of the stroke is lost.
    const bool is_lost = met < std::min(promise.share, 0.5);
    if (!is_lost) std::erase_if(missed, [&](glm::dvec2 at) { return is_overruled(index, at); });
    if (!is_lost && double(missed.size()) <= (1 - promise.share) * double(total)) return {};
    return fmt::format("cannot be met: {:.0f}% of it{} {}. {}", std::floor(100 * met),
                       places.size() < total ? " here" : "", promise.words, cause(index, missed));
  }

  std::string cause(int index, const Path& missed) const {
    for (const std::string& found : {own_cause(index), other_stroke(index, missed)}) {
      if (!found.empty()) return found;
    }
    const Stroke& stroke = strokes_[index];
    const glm::dvec2 place = missed[missed.size() / 2];
    const std::string where = fmt::format("At {:.0f}, {:.0f}", place.x, place.y);
    if (stroke.kind == StrokeKind::road) {
      const auto in_castle = [&](const Castle& castle) {
        return glm::distance(on_map(castle.position), place) < 2 * castle.radius;
      };
      return where + (is_wet(place) ? " it lies in water."
                      : std::ranges::any_of(settlement_.castles, in_castle)
                          ? " a castle is in the way."
                          : " no route reaches it.");
    }
    if (info_of(stroke.kind).shape == Shape::outline && is_wet(place)) {
      return fmt::format("{} the water stands at {:.0f} m.", where,
                         floor_ + terrain_.still_water_at(place));
    }
    return fmt::format("{} the ground is at {:.0f} m.", where, floor_ + found_at(stroke, place));
  }

  /// What is wrong with the stroke's own values, if anything.
  std::string own_cause(int index) const {
    constexpr double least_cells = 6;
    const Strokes::Entry& stroke = drawn_[index];
    const auto beyond = [&](double height) { return height < floor_ || height > floor_ + relief_; };
    if (std::ranges::any_of(stroke.heights, beyond))
      return "Its height is outside map.floor and map.relief.";
    if (stroke.kind == StrokeKind::sea && terrain_.sea_level == no_water)
      return "water.sea_level is 0.";
    if (stroke.kind == StrokeKind::road) return {};
    if (glm::length(stroke.box.size()) < least_cells * terrain_.lattice.spacing)
      return "It is too small for map.grid.";
    if (stroke.kind != StrokeKind::plain && stroke.kind != StrokeKind::lake) return {};
    const double level = stroke.heights[0] - floor_;
    if (level <= terrain_.sea_level + 1) return "Its height is not above the sea.";
    if (sketch_.areas[in_sketch_[index]]->level > level + 1)
      return "An island must stand above its lake.";
    return {};
  }

  /// Names the stroke or river that has most of the missed ground, if one has.
  std::string other_stroke(int index, const Path& missed) const {
    const Stroke& stroke = strokes_[index];
    const double gorge = river_valley_reach * sketch_.side;
    for (const double margin : {0.0, gorge}) {
      for (int i = int(strokes_.size()) - 1; i > index; --i) {
        if (is_mostly(missed, [&](glm::dvec2 at) { return covers(i, index, at, margin); }))
          return drawn_[i].title(i) + " comes later, and takes that ground.";
      }
    }
    if (stroke.kind == StrokeKind::road || stroke.kind == StrokeKind::river) return {};
    for (const auto& [role, words] :
         {std::pair(River::Role::drawn, "A sketched river"),
          std::pair(River::Role::outlet, "The outlet of a plain or lake")}) {
      const auto cuts = [&, of = role](glm::dvec2 at) {
        const bool is_lake = stroke.kind == StrokeKind::lake;
        const auto surface = river_near(at, is_lake ? gorge / 2 : gorge, of);
        return surface && (!is_lake || *surface < wanted_at(stroke, at) - 2);
      };
      // A lake is drained by a river anywhere in it.
      if (stroke.kind == StrokeKind::lake ? std::ranges::any_of(missed, cuts)
                                          : is_mostly(missed, cuts))
        return fmt::format("{} runs through it at another level.", words);
    }
    return {};
  }

  const Strokes& drawn_;
  double floor_;
  double relief_;
  const Sketch& sketch_;
  const DrainedTerrain& terrain_;
  const Settlement& settlement_;
  std::vector<Stroke> strokes_;         ///< as drawn, but with each outline traced once
  std::vector<std::size_t> in_sketch_;  ///< each one's index in `sketch_`, unless hidden or a road
};

}  // namespace

std::vector<std::string> unmet_strokes(const Region& region) {
  const Strokes& sketch = region.recipe.sketch;
  const Inspector inspector(sketch, region.recipe.map, region.base->sketch(),
                            region.unrevised_terrain(),
                            region.history ? region.history->settlement : region.settlement);
  std::vector<std::string> notes;
  for (int i = 0; i < sketch.size(); ++i) {
    for (const std::string& remark : inspector.remarks_on(i))
      notes.push_back(sketch[i].title(i) + " " + remark);
  }
  return notes;
}

std::vector<std::string> unmet_strokes_in(const Recipe& recipe, const Box& area,
                                          Generator& generator, Job& job) {
  Recipe unedited = recipe;
  unedited.revisions = unedited.edits = {};
  std::vector<std::string> notes;
  for (int i = 0; i < recipe.sketch.size(); ++i) {
    const Strokes::Entry& stroke = recipe.sketch[i];
    if (stroke.hidden || !stroke.box.overlaps(area)) continue;
    const Region region = generator.solve(unedited, stroke.box.clipped(area), Effort::bare, job);
    std::ranges::copy_if(
        unmet_strokes(region), std::back_inserter(notes),
        [&](const std::string& note) { return note.starts_with(stroke.title(i)); });
  }
  return notes;
}

}  // namespace comarca
