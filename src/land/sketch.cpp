#include "land/sketch.h"

#include "noise/noise.h"

namespace comarca {
namespace {

constexpr double area_skirt = 0.2;  // map widths within which an area shapes the land

/// Corners on the map's edge are moved far beyond it, so that a bay opens to the sea out there.
Stroke opened_at_the_edge(Stroke outline, const Box& limits, double side) {
  const Box inner = limits.grown(-0.005 * side);
  for (glm::dvec2& point : outline.points) {
    point +=
        glm::sign(point - glm::min(glm::max(point, inner.low), inner.high)) * (area_skirt * side);
  }
  return outline;
}

/// `later` are the strokes after it, of which ridges and valleys keep their ground.
Area make_area(const Stroke& drawn, std::span<const Stroke> later, Hash seed, double side,
               const Box& limits) {
  constexpr double wander = 0.28;  // of the way from the edge to the middle
  constexpr double most_cells = 96;
  const Stroke outline = opened_at_the_edge(drawn, limits, side);
  Box box = bounds_of(drawn.points).grown(area_skirt * side);
  const double extent = std::max(box.size().x, box.size().y);
  const Lattice lattice = lattice_around(box, extent / most_cells);
  Grid<float> distance = make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    return float(std::min(outline.nearest(lattice.at(col, row)).distance, 1e8));
  });
  const double inradius =
      std::clamp<double>(-std::ranges::min(distance), lattice.spacing / 2, 0.12 * side);
  const Grid<float> bays = sample_noise({.scale = 1.3 * inradius, .octaves = 3, .persistence = 0.5},
                                        mix(seed, "outlines"), lattice);
  // A lake's shore spreads up the valleys later, so it needs no room to spare.
  const float spare = drawn.kind == StrokeKind::lake ? 0.25F : 0.7F;
  parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
    float& here = distance(col, row);
    here += float(wander * inradius) * (1.8F * bays(col, row) - spare);
    for (const Stroke& other : later) {
      if (info_of(other.kind).has_width)
        here =
            std::max(here, float(other.width / 2 - other.nearest(lattice.at(col, row)).distance));
    }
  });
  const auto deepest = int(std::ranges::min_element(distance) - distance.begin());
  return {drawn.kind,
          drawn.heights.empty() ? 0 : float(drawn.heights[0]),
          {lattice, std::move(distance)},
          glm::clamp(lattice.at(deepest % lattice.cols, deepest / lattice.cols), limits.low,
                     limits.high)};
}

/// Metres from a ridge's crest or a valley's floor to where its slopes end. A ridge that is too
/// high for its width spreads its feet.
double slope_reach(const Stroke& stroke) {
  const double least =
      stroke.kind == StrokeKind::ridge ? 1.6 * std::ranges::max(stroke.heights) : 0;
  return std::max(0.7 * stroke.width, least);
}

/// The new height, and how wholly the stroke decides it. `spur` is noise, from about -1 to 1.
glm::vec2 bent_by_line(const Stroke& stroke, double reach, glm::dvec2 place, float spur,
                       float height) {
  constexpr float foothills = 0.6F;  // of a crest's height: higher land near by is lowered
  constexpr float side_grade = 0.22F;
  constexpr float summit_swing = 0.07F;
  constexpr float spur_swing = 0.55F;
  const Nearest nearest = stroke.nearest(place);
  const auto target = float(stroke.height_at(nearest)) * (1 + summit_swing * spur);
  const auto away = float(nearest.distance / reach) * (1 - spur_swing * spur);
  const float around = smoothstep(1.7F, 0.6F, away);
  if (stroke.kind == StrokeKind::valley) {
    const float sides = blend(height, std::max(height, target + side_grade * float(reach)), around);
    return {blend(target, sides, smoothstep(0.0F, 1.0F, away)), around};
  }
  const float feet = blend(height, std::min(height, foothills * target), around);
  const float near = stroke.kind == StrokeKind::ridge ? saturate(1 - away) : 0;  // cones come later
  return {blend(feet, target, near * (0.6F + 0.4F * near)), around};
}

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

}  // namespace

Sketch prepare_sketch(const Strokes& strokes, Hash seed, double side, const Box& limits,
                      double floor, double relief) {
  Sketch sketch{{}, {}, mix(seed, "sketch"), side};
  for (int i = 0; i < strokes.size(); ++i) {
    for (double& height : sketch.strokes.emplace_back(strokes[i]).heights)
      height = std::clamp(height - floor, 0.0, relief);
  }
  const std::span<const Stroke> all = sketch.strokes;
  sketch.areas.resize(all.size());
  parallel_for(strokes.size(), [&](int i) {
    if (info_of(all[i].kind).shape != Shape::outline) return;
    sketch.areas[i] = std::make_shared<const Area>(
        make_area(all[i], all.subspan(i + 1), sketch.seed, side, limits));
  });
  return sketch;
}

std::vector<Volcano> sketched_volcanoes(const Strokes& strokes, Hash seed, double crater,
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

Grid<float> bend_to_sketch(const Sketch& sketch, const Lattice& lattice, Grid<float>& height) {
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
  for (std::size_t i = 0; i < sketch.strokes.size(); ++i) {
    const Stroke& stroke = sketch.strokes[i];
    const Area* area = sketch.areas[i].get();
    if (stroke.kind == StrokeKind::river) continue;
    const double reach = area != nullptr ? 0 : slope_reach(stroke);
    const Box box =
        area != nullptr ? area->distance.lattice.box() : bounds_of(stroke.points).grown(2 * reach);
    lattice.for_each_in(box, [&](int col, int row) {
      const glm::dvec2 place = lattice.at(col, row);
      const glm::dvec2 swayed =
          place + glm::dvec2(east(col, row), south(col, row)) * (sway * stroke.width);
      const glm::vec2 bent =
          area != nullptr ? bent_by_area(*area, sketch.side, place, height(col, row))
                          : bent_by_line(stroke, reach, swayed, spurs(col, row), height(col, row));
      height(col, row) = bent.x;
      kept(col, row) *= 1 - (area != nullptr ? 1 : detail_lost) * bent.y;
    });
  }
  return kept;
}

}  // namespace comarca
