#include "terrain/sketch/fitting.h"

#include "noise/noise.h"
#include "terrain/base/valleys.h"

namespace comarca {
namespace {

/// A sample along a sketched ridge or valley.
struct CrestSample {
  glm::dvec2 place;
  float found;  ///< metres: the crest or floor that the land has there
  float error;  ///< metres to add to reach the sketched height, less the tolerance
};

/// Compares the land with stroke `index` at intervals. Samples where `fit_weight` is low, near a
/// planned river, are skipped.
std::vector<CrestSample> measure_line(const Sketch& sketch, std::size_t index, float relief,
                                      const Field& fit_weight, const Field& height) {
  constexpr float tolerance = 0.035F;  // of the relief: summits and saddles may differ by so much
  const Stroke& stroke = sketch.strokes[index];
  const float sign = stroke.kind == StrokeKind::valley ? -1 : 1;
  const Lattice& lattice = height.lattice;
  const double radius = std::max(0.24 * stroke.width, lattice.spacing);
  std::vector<CrestSample> stations;
  for (const glm::dvec2 place :
       stroke.points.size() > 1 ? respaced(stroke.points, radius / 2) : stroke.points) {
    if (!lattice.box().contains(place) || fit_weight.at(place) < 0.5F) continue;
    float found = sign * height.at(place);
    lattice.for_each_in(Box{place, place}.grown(radius), [&](int col, int row) {
      const glm::dvec2 away = lattice.at(col, row) - place;
      if (glm::dot(away, away) < square(radius))
        found = std::max(found, sign * height.values(col, row));
    });
    const auto wanted = float(stroke.height_at(stroke.nearest(place)));
    float error = wanted - sign * found;
    // A valley may give back what erosion cut too deep, but never fills ground that was lower.
    if (stroke.kind == StrokeKind::valley && sketch.lowest_uncut(index, place) < wanted)
      error = std::min(error, 0.0F);
    stations.push_back(
        {place, sign * found, error - std::clamp(error, -tolerance * relief, tolerance * relief)});
  }
  return stations;
}

/// Stretches the upper part of a ridge, or the lower part of a valley, to cancel its height errors.
void fit_line(const Sketch& sketch, std::size_t index, float relief, const Field& fit_weight,
              Field& height) {
  const Stroke& stroke = sketch.strokes[index];
  const std::vector<CrestSample> stations = measure_line(sketch, index, relief, fit_weight, height);
  if (std::ranges::all_of(stations, [](const CrestSample& one) { return one.error == 0; })) return;
  const Lattice& lattice = height.lattice;
  const double reach = std::max(0.8 * stroke.width, 3 * lattice.spacing);
  const Box box = bounds_of(stroke.points).grown(reach).clipped(lattice.box());
  const Lattice coarse = lattice_around(box, reach / 12).grown(1);
  Grid<glm::vec4> sums(coarse.cols, coarse.rows,
                       glm::vec4(0, 0, 1e-20, 0));  // error, found, weight, nearness
  for (const CrestSample& station : stations) {
    coarse.for_each_in(Box{station.place, station.place}.grown(reach), [&](int col, int row) {
      const auto away = float(glm::distance(coarse.at(col, row), station.place) / reach);
      // The nearest stations count most, and the small second term keeps the far field smooth.
      const float inside = saturate(1 - away * away);
      const float weight = square(square(square(square(inside)))) + 1e-4F * inside;
      glm::vec4& sum = sums(col, row);
      sum = glm::vec4(glm::vec3(sum) + glm::vec3(station.error, station.found, 1) * weight,
                      std::max(sum.w, smoothstep(1.0F, 0.3F, away)));
    });
  }
  coarse.for_each_in(coarse.box().grown(1), [&](int col, int row) {
    glm::vec4& sum = sums(col, row);
    sum = {sum.x / sum.z * sum.w * fit_weight.at(coarse.at(col, row)), sum.y / sum.z, 0, 0};
  });
  lattice.for_each_in(box, [&](int col, int row) {
    const glm::vec4 wanted = bilinear(sums, coarse.cell_of(lattice.at(col, row)));
    float& here = height.values(col, row);
    const float span = std::max(0.3F * relief, 0.7F * wanted.y) + std::abs(wanted.x);
    here += wanted.x *
            saturate(1 - (stroke.kind == StrokeKind::valley ? here - wanted.y : wanted.y - here) /
                             span);
  });
}

/// Clamps the land in and round a sketched sea, plain or lake to the heights that it needs.
void fit_area(const Area& area, const Sketch& sketch, float sea_level, ErodedHeights& land) {
  constexpr float steepest_rise = 0.7F;
  constexpr float rim_height = 1.5F;  // metres above a lake
  constexpr float swell = 2.5F;       // metres by which a plain undulates
  constexpr float shallows = 2;       // metres deep, at the edge of a sea
  Field& height = land.height;
  const Lattice& lattice = height.lattice;
  const Grid<float> swells =
      sample_noise({.scale = 0.25 * sketch.side, .octaves = 3, .persistence = 0.25},
                   mix(sketch.seed, "plains"), lattice);
  const auto rim = float(lake_rim * sketch.side);
  const float inradius = std::min(area.distance_at(area.middle), -1.0F);
  lattice.for_each_in(lattice.box(), [&](int col, int row) {
    const float away = area.bank_distance(lattice.at(col, row));
    const float outside = std::max(away, 0.0F);
    // The limit steepens with the distance, so that it leaves far mountains alone.
    const float rise = steepest_rise * outside / area.steepness * (1 + outside / (4 * rim));
    float& here = height.values(col, row);
    if (area.kind == StrokeKind::sea) {
      here = std::min(here,
                      std::max(sea_level - shallows + rise + 0.05F * std::min(away, 0.0F), 0.0F));
    } else if (area.kind == StrokeKind::plain) {
      // A slight dome sends the streams round the plain and not across its middle.
      const float level =
          area.level + swell * (swells(col, row) + 0.6F * saturate(away / inradius) - 0.3F);
      here = std::clamp(here, level - bank_grade_limit * outside, level + rise);
    } else {
      const float off_rim = std::max(away - rim - area.steepness * float(lattice.spacing), 0.0F);
      here = std::max(std::min(here, area.level + rise),
                      area.level + rim_height * saturate(away / rim) - bank_grade_limit * off_rim);
    }
  });
}

}  // namespace

ErodedHeights fit_to_sketch(const BaseLand& base, float relief, float sea_level,
                            const Waterways& planned, ErodedHeights land) {
  constexpr int line_passes = 5;
  const Sketch& sketch = base.sketch();
  // A planned river keeps its valley, so a ridge that it crosses has a gap.
  const auto gap = float(river_valley_reach * sketch.side);
  const Lattice coarse = lattice_around(land.height.lattice.box(), gap / 6);
  const Field fit_weight{
      coarse, map_grids([&](const Bank& bank) { return smoothstep(gap / 3, gap, bank.distance); },
                        nearest_banks(planned.rivers, coarse, gap))};
  for (std::size_t i = 0; i < sketch.strokes.size(); ++i) {
    const Stroke& stroke = sketch.strokes[i];
    if (sketch.areas[i]) fit_area(*sketch.areas[i], sketch, sea_level, land);
    for (int pass = 0; pass < line_passes && info_of(stroke.kind).has_width; ++pass)
      fit_line(sketch, i, relief, fit_weight, land.height);
  }
  land.reshaped = true;
  return land;
}

ErodedHeights sink_sketched_lakes(const BaseLand& base, float sea_level, const Domain& domain,
                                  ErodedHeights land) {
  constexpr float shore_depth = 7;  // metres, at the drawn edge
  constexpr float bed_grade = 0.08F;
  const Sketch& sketch = base.sketch();
  const Lattice& lattice = land.height.lattice;
  const auto rim = float(lake_rim * sketch.side);
  const Box inner = domain.lattice().box().grown(-lattice.spacing / 2);
  for (const auto& area : sketch.areas) {
    if (!area || area->kind != StrokeKind::lake) continue;
    lattice.for_each_in(area->distance.lattice.box(), [&](int col, int row) {
      const glm::dvec2 place = lattice.at(col, row);
      const float away = area->bank_distance(place);
      float& here = land.height.values(col, row);
      // Water leaves over the rim of the domain, so that holds a lake which reaches it.
      if (!inner.contains(place)) {
        if (away < rim) here = std::max(here, area->level);
        return;
      }
      // A narrow rim is closed again where a gorge has cut into it, and kept a cell wider.
      const float margin = area->is_steep() ? area->steepness * float(lattice.spacing) : 0;
      if (area->is_steep() && away < rim + margin) here = std::max(here, area->level);
      const float depth =
          shore_depth * smoothstep(0.8F * rim, 0.0F, away + std::min(margin, rim / 2)) -
          bed_grade * std::min(away, 0.0F);
      here = std::max(here - depth, std::min(here, std::max(sea_level, 0.0F) + 0.5F));
    });
  }
  return land;
}

ErodedHeights raise_causeways(const Strokes& roads, float sea_level, ErodedHeights land) {
  constexpr float freeboard = 3;     // metres
  constexpr double half_width = 45;  // metres
  constexpr double reach = 250;
  constexpr double bank_grade = 0.15;
  const Lattice& lattice = land.height.lattice;
  const Grid<float> coves = sample_noise({.scale = reach, .octaves = 3}, 0, lattice);
  for (int i = 0; i < roads.size(); ++i) {
    lattice.for_each_in(roads[i].box.grown(reach), [&](int col, int row) {
      float& here = land.height.values(col, row);
      if (here > sea_level + freeboard) return;
      const double ashore =
          roads[i].nearest(lattice.at(col, row)).distance - half_width * (1.6 + coves(col, row));
      here = std::max(
          here, sea_level + freeboard -
                    float(bank_grade * std::max(ashore, 0.0) * (1 + square(2 * ashore / reach))));
      land.reshaped = true;
    });
  }
  return land;
}

}  // namespace comarca
