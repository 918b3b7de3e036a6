#include "terrain/sketch/sketch.h"

#include "noise/noise.h"
#include "terrain/sketch/areas.h"
#include "terrain/sketch/outlines.h"

namespace comarca {
namespace {

constexpr float spur_swing = 0.55F;  // of a slope's length, by which its spurs stand out

/// Metres from a ridge's crest or a valley's floor to where its slopes end. A ridge that is too
/// high for its width spreads its feet.
double slope_reach(const Stroke& stroke) {
  const double least =
      stroke.kind == StrokeKind::ridge ? 1.6 * std::ranges::max(stroke.heights) : 0;
  return std::max(0.7 * stroke.width, least);
}

/// Applies a ridge, valley or volcano at one place. Returns the new height (x) and the stroke's
/// influence from 0 to 1 (y). `spur` is noise, from about -1 to 1.
glm::vec2 bent_by_line(const Stroke& stroke, double reach, glm::dvec2 place, float spur,
                       float height) {
  constexpr float foothills = 0.6F;  // of a crest's height: higher land near by is lowered
  constexpr float side_grade = 0.22F;
  constexpr float summit_swing = 0.07F;
  const Nearest nearest = stroke.nearest(place);
  const auto target = float(stroke.height_at(nearest)) * (1 + summit_swing * spur);
  const auto away = float(nearest.distance / reach) * (1 - spur_swing * spur);
  const float around = smoothstep(1.7F, 0.6F, away);
  if (stroke.kind == StrokeKind::valley) {
    const float sides = blend(height, std::max(height, target + side_grade * float(reach)), around);
    const float carved = blend(target, sides, smoothstep(0.0F, 1.0F, away));
    return carved > height ? glm::vec2(height, 0) : glm::vec2(carved, around);
  }
  const float feet = blend(height, std::min(height, foothills * target), around);
  const float near = stroke.kind == StrokeKind::ridge ? saturate(1 - away) : 0;  // cones come later
  return {blend(feet, target, near * (0.6F + 0.4F * near)), around};
}

/// As `bent_by_line`, for an area with steep banks. The land is levelled only close by, and where
/// it is lower it rises to the area as it would to a ridge.
glm::vec2 bent_by_steep_area(const Area& area, double side, glm::dvec2 place, float spur,
                             float height) {
  constexpr float levelled_rims = 1.5F;
  const auto rim = float(lake_rim * side);
  const float away = area.distance_beyond(place);
  const float levelled = smoothstep(levelled_rims * rim, 0.0F, away);
  const float below_rim = std::max(away - rim / steep_banks, 0.0F) * (1 - spur_swing * spur);
  const float near = saturate(1 - below_rim / std::max(area.skirt, rim));
  const float raised = height < area.level ? near * (0.6F + 0.4F * near) : 0;
  return {blend(height, area.level, std::max(levelled, raised)), levelled};
}

/// As `bent_by_line`, for a sea or an area with gentle banks.
glm::vec2 bent_by_area(const Area& area, double side, glm::dvec2 place, float height) {
  constexpr float skirt_grade = 0.2F;
  constexpr float basin_grade = 0.07F;  // of the land round a lake
  const float away = area.distance_at(place);
  const auto widest = float(0.9 * area_skirt * side);
  if (area.kind == StrokeKind::sea) {
    const float share = smoothstep(0.65F * widest, -0.3F * widest, away);
    return {height * (1 - share), share};
  }
  const float skirt =
      std::clamp(std::abs(height - area.level) / skirt_grade, 0.6F * widest, widest);
  const float share = smoothstep(skirt, 0.0F, away);
  const float rise =
      area.kind == StrokeKind::lake ? basin_grade * std::clamp(away, 0.0F, widest) : 0;
  return {blend(height, area.level + rise, share), share};
}

/// A box round all the ground that stroke `index` deforms.
Box bent_box(const Sketch& sketch, std::size_t index) {
  if (const Area* area = sketch.areas[index].get())
    return area->distance.lattice.box().grown(2 * area->skirt);
  const Stroke& stroke = sketch.strokes[index];
  return bounds_of(stroke.points).grown(2 * slope_reach(stroke));
}

}  // namespace

Sketch prepare_sketch(const Strokes& strokes, Seed seed, double side, const Box& limits,
                      double floor, double relief) {
  Sketch sketch{{}, {}, mix(seed, "sketch"), side, limits};
  for (int i = 0; i < strokes.size(); ++i) {
    Stroke& stroke = sketch.strokes.emplace_back(strokes[i]);
    for (double& height : stroke.heights) height = std::clamp(height - floor, 0.0, relief);
    if (info_of(stroke.kind).shape == Shape::outline)
      stroke.points = without_self_overlap(stroke.points);
  }
  sketch.areas = make_areas(sketch.strokes, sketch.seed, side, limits);
  return sketch;
}

Sketch adapt_to_land(Sketch sketch, const SketchedLand& land) {
  constexpr double cells_across = 64;  // the map
  const auto ground_of = [&](std::size_t strokes, const Box& box) {
    const Lattice lattice = lattice_around(box, sketch.side / cells_across);
    return Field{lattice, land(sketch, strokes, lattice)};
  };
  sketch.uncut.resize(sketch.strokes.size());
  for (std::size_t i = 0; i < sketch.strokes.size(); ++i) {
    const Stroke& stroke = sketch.strokes[i];
    if (stroke.kind == StrokeKind::valley)
      sketch.uncut[i] = ground_of(i, bounds_of(stroke.points).grown(stroke.width / 2));
    if (stroke.kind != StrokeKind::plain && stroke.kind != StrokeKind::lake) continue;
    Area area = *sketch.areas[i];
    const Box box = area.distance.lattice.box();
    if (!area.is_steep() &&
        !is_perched(area, ground_of(sketch.strokes.size(), box), sketch.side, sketch.limits))
      continue;
    area.steepness = steep_banks;
    area.skirt = skirt_width(area, ground_of(i, box), sketch.side);
    sketch.areas[i] = std::make_shared<const Area>(std::move(area));
  }
  return sketch;
}

float Sketch::lowest_uncut(std::size_t valley, glm::dvec2 place) const {
  const Field& ground = uncut[valley];
  const double radius = strokes[valley].width / 4;
  float lowest = ground.at(place);
  ground.lattice.for_each_in(Box{place, place}.grown(radius), [&](int col, int row) {
    if (glm::distance(ground.lattice.at(col, row), place) < radius)
      lowest = std::min(lowest, ground.values(col, row));
  });
  return lowest;
}

std::vector<Volcano> sketched_volcanoes(const Strokes& strokes, Seed seed, double crater,
                                        double floor, double relief) {
  std::vector<Volcano> volcanoes;
  for (int i = 0; i < strokes.size(); ++i) {
    const Stroke& stroke = strokes[i];
    if (stroke.kind != StrokeKind::volcano) continue;
    const double radius = stroke.width / 2;
    volcanoes.push_back({stroke.points[0], radius, radius * std::min(crater, 0.4),
                         float(std::clamp(stroke.heights[0] - floor, 0.0, relief)),
                         mix(mix(seed, "sketch"), volcanoes.size())});
  }
  return volcanoes;
}

Grid<float> deform_to_sketch(const Sketch& sketch, std::size_t strokes, const Lattice& lattice,
                             Grid<float>& height) {
  constexpr double sway = 0.22;         // of a stroke's width, so that no crest runs straight
  constexpr double sway_length = 0.24;  // map widths
  constexpr float detail_lost = 0.6F;
  const auto noise = [&](const char* name) {
    return sample_noise({.scale = sway_length * sketch.side, .octaves = 3}, mix(sketch.seed, name),
                        lattice);
  };
  const Grid<float> east = noise("east");
  const Grid<float> south = noise("south");
  const Grid<float> spurs = noise("spurs");
  Grid<float> kept(lattice.cols, lattice.rows, 1);
  for (std::size_t i = 0; i < strokes; ++i) {
    const Stroke& stroke = sketch.strokes[i];
    const Area* area = sketch.areas[i].get();
    if (stroke.kind == StrokeKind::river) continue;
    const double reach = area != nullptr ? 0 : slope_reach(stroke);
    lattice.for_each_in(bent_box(sketch, i), [&](int col, int row) {
      const glm::dvec2 place = lattice.at(col, row);
      const glm::dvec2 swayed =
          place + glm::dvec2(east(col, row), south(col, row)) * (sway * stroke.width);
      const float spur = spurs(col, row);
      float& here = height(col, row);
      const glm::vec2 bent = area == nullptr ? bent_by_line(stroke, reach, swayed, spur, here)
                             : area->is_steep()
                                 ? bent_by_steep_area(*area, sketch.side, place, spur, here)
                                 : bent_by_area(*area, sketch.side, place, here);
      here = bent.x;
      kept(col, row) *= 1 - (area != nullptr ? 1 : detail_lost) * bent.y;
    });
  }
  return kept;
}

}  // namespace comarca
