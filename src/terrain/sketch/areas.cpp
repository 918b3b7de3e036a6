#include "terrain/sketch/areas.h"

#include "noise/noise.h"

namespace comarca {
namespace {

constexpr float steep_grade = bank_grade_limit * steep_banks;

/// Moves the corners on the map's edge far beyond it, so that a bay opens to the sea out there.
Stroke opened_at_the_edge(Stroke outline, const Box& limits, double side) {
  const Box inner = limits.grown(-0.005 * side);
  for (glm::dvec2& point : outline.points) {
    point +=
        glm::sign(point - glm::min(glm::max(point, inner.low), inner.high)) * (area_skirt * side);
  }
  return outline;
}

/// The point that lies deepest inside an area, clamped to `limits`.
glm::dvec2 middle_of(const Area& area, const Box& limits) {
  const auto& [lattice, distance] = area.distance;
  const auto deepest = int(std::ranges::min_element(distance) - distance.begin());
  return glm::clamp(lattice.at_index(deepest), limits.low, limits.high);
}

/// Builds the distance field of an outline, with noise on its edge. The ridges and valleys among
/// the `later` strokes are cut out of it.
Area make_area(const Stroke& drawn, std::span<const Stroke> later, Seed seed, double side,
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
  const float outward_bias = drawn.kind == StrokeKind::lake ? 0.25F : 0.7F;
  parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
    float& here = distance(col, row);
    here += float(wander * inradius) * (1.8F * bays(col, row) - outward_bias);
    for (const Stroke& other : later) {
      if (info_of(other.kind).has_width)
        here =
            std::max(here, float(other.width / 2 - other.nearest(lattice.at(col, row)).distance));
    }
  });
  Area area{drawn.kind,
            drawn.heights.empty() ? 0 : float(drawn.heights[0]),
            {lattice, std::move(distance)},
            {}};
  area.middle = middle_of(area, limits);
  return area;
}

/// The share of `part` that lies inside `whole`.
double share_within(const Area& part, const Area& whole) {
  const Lattice& lattice = part.distance.lattice;
  glm::dvec2 counts(0, 1e-9);
  lattice.for_each_in(lattice.box(), [&](int col, int row) {
    if (part.distance.values(col, row) < 0)
      counts += glm::dvec2(whole.distance_at(lattice.at(col, row)) < 0, 1);
  });
  return counts.x / counts.y;
}

/// Moves the lake's shore back to `gap` metres from `other`. Distances from that shore are
/// multiplied by `stretch` on land.
void pull_back_shore(Area& lake, const Area& other, float gap, float stretch) {
  const Lattice& lattice = lake.distance.lattice;
  parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
    const float ashore = gap - other.distance_beyond(lattice.at(col, row));
    float& here = lake.distance.values(col, row);
    here = std::max(here, ashore * (ashore > 0 ? stretch : 1));
  });
}

/// Leaves a bank between a lake and a later area that overlaps it at another level.
void separate_from_lake(Area& lake, Area& later, double side) {
  constexpr float same_level = 2;        // metres
  constexpr float island_freeboard = 3;  // metres
  constexpr double island_share = 0.75;  // of a plain, within the lake
  constexpr double shore_share = 0.25;   // a plain that overlaps less only lies on the shore
  constexpr double sea_share = 0.05;
  constexpr float beach = 0.15F;  // rim widths
  constexpr float dam = 1.0F;     // rim widths: the level top of a steep bank, and a margin
  if (!lake.distance.lattice.box().overlaps(later.distance.lattice.box())) return;
  const double within = share_within(later, lake);
  const double overlap = std::max(within, share_within(lake, later));
  const auto rim = float(lake_rim * side);
  if (later.kind == StrokeKind::plain) {
    if (overlap < shore_share) return;
    if (within > island_share) later.level = std::max(later.level, lake.level + island_freeboard);
    if (later.level > lake.level) {
      // The lake's bed is sunk as far as its rim, so the rim must end where the plain begins.
      const float gap = beach * rim + (later.level - lake.level) / steep_grade;
      pull_back_shore(lake, later, gap, std::max(rim / gap, 1.0F));
      later.steepness = steep_banks;
      return;
    }
  } else if (later.kind == StrokeKind::sea
                 ? overlap < sea_share
                 : overlap == 0 || std::abs(later.level - lake.level) <= same_level) {
    return;
  }
  const float fall = std::abs(later.level - lake.level);
  pull_back_shore(lake, later, dam * rim + std::max(fall / steep_grade, rim / 2), 1);
  lake.steepness = steep_banks;
  if (later.kind != StrokeKind::sea) later.steepness = steep_banks;
}

}  // namespace

float Area::distance_beyond(glm::dvec2 place) const {
  const Box box = distance.lattice.box();
  const glm::dvec2 edge = glm::clamp(place, box.low, box.high);
  return distance.at(edge) + float(glm::distance(edge, place));
}

float Area::bank_distance(glm::dvec2 place) const {
  const Box box = distance.lattice.box();
  const glm::dvec2 edge = glm::clamp(place, box.low, box.high);
  const float away = distance.at(edge);
  return away * (away > 0 ? steepness : 1) + steep_banks * float(glm::distance(edge, place));
}

Box Area::bank_box() const {
  return distance.lattice.box().grown(is_steep() ? level / steep_grade : 0);
}

std::vector<std::shared_ptr<const Area>> make_areas(std::span<const Stroke> strokes, Seed seed,
                                                    double side, const Box& limits) {
  std::vector<std::shared_ptr<Area>> areas(strokes.size());
  parallel_for(int(strokes.size()), [&](int i) {
    if (info_of(strokes[i].kind).shape != Shape::outline) return;
    areas[i] =
        std::make_shared<Area>(make_area(strokes[i], strokes.subspan(i + 1), seed, side, limits));
  });
  for (std::size_t i = 0; i < areas.size(); ++i) {
    if (strokes[i].kind != StrokeKind::lake) continue;
    for (const auto& later : std::span(areas).subspan(i + 1)) {
      if (later) separate_from_lake(*areas[i], *later, side);
    }
    areas[i]->middle = middle_of(*areas[i], limits);
  }
  return {areas.begin(), areas.end()};
}

bool is_perched(const Area& area, const Field& ground, double side, const Box& limits) {
  constexpr float eroded_share = 0.85F;  // of the base land's height, that is left in its valleys
  constexpr float least_cliff = 2;       // metres
  const Lattice& lattice = area.distance.lattice;
  const Grid<float>& distance = area.distance.values;
  const float rim = area.kind == StrokeKind::lake ? float(lake_rim * side) : 0;
  bool perched = false;
  lattice.for_each_in(limits, [&](int col, int row) {
    if (distance.contains(col - 1, row - 1) && distance.contains(col + 1, row + 1)) return;
    const float bank = area.level - bank_grade_limit * std::max(distance(col, row) - rim, 0.0F);
    perched = perched || bank > eroded_share * ground.at(lattice.at(col, row)) + least_cliff;
  });
  return perched;
}

float skirt_width(const Area& area, const Field& ground, double side) {
  constexpr float run_per_rise = 2.4F;
  const auto rim = float(lake_rim * side) / steep_banks;
  const Lattice& lattice = area.distance.lattice;
  const Grid<float>& distance = area.distance.values;
  float lowest = area.level;
  lattice.for_each_in(lattice.box(), [&](int col, int row) {
    if (distance(col, row) < rim) lowest = std::min(lowest, ground.at(lattice.at(col, row)));
  });
  return run_per_rise * (area.level - lowest);
}

}  // namespace comarca
