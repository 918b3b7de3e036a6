#include "world/revise/zone.h"

#include "terrain/erosion/slopes.h"
#include "terrain/sketch/outlines.h"

namespace comarca {
namespace {

constexpr float unreached = 1e7F;  // metres

/// The part of `grid`, continued beyond its bounds, that covers `area`.
Lattice part_covering(const Lattice& grid, const Box& area) {
  const glm::ivec2 first = glm::floor(grid.cell_of(area.low));
  const glm::ivec2 count = glm::ivec2(glm::ceil(grid.cell_of(area.high))) - first + 1;
  return grid.part(first.x, first.y, count.x, count.y);
}

/// Lowers `distance` to the exact distance from `shape`, in and close to it.
void rasterise(const FootprintShape& shape, Field& distance) {
  const Lattice& lattice = distance.lattice;
  const double band = shape.radius + 2 * lattice.spacing;
  const Lattice part = part_covering(lattice, bounds_of(shape.points).grown(band));
  const glm::ivec2 corner(part.first_col - lattice.first_col, part.first_row - lattice.first_row);
  const auto lower = [&](int col, int row, double metres) {
    float& here = distance.values(corner.x + col, corner.y + row);
    here = std::min(here, float(metres - shape.radius));
  };
  if (shape.is_outline) {
    const Grid<float> near = signed_distances(shape.points, part, band);
    for (int i = 0; i < near.size(); ++i) {
      if (near[i] < float(band)) lower(near.cell(i).x, near.cell(i).y, near[i]);
    }
    return;
  }
  std::vector<glm::dvec3> line = at_height(shape.points, 0);
  if (line.size() == 1) line.push_back(line.front());
  sweep(
      line, part, [&](int /*segment*/) { return band; },
      [&](int col, int row, const Projection& to) { lower(col, row, to.distance); });
}

}  // namespace

Footprint footprint_of(const Stroke& stroke) {
  if (info_of(stroke.kind).shape == Shape::outline)
    return {{without_self_overlap(stroke.points), 0, true}};
  return {{stroke.points, stroke.width / 2}};
}

double Zone::distance_at(glm::dvec2 place) const {
  if (empty()) return unreached;
  const Box box = lattice().box();
  return distance.at(place) + glm::distance(place, glm::clamp(place, box.low, box.high));
}

bool Zone::overlaps(const Box& box) const {
  if (empty() || !lattice().box().overlaps(box)) return false;
  bool found = false;
  lattice().for_each_in(box.grown(lattice().spacing),
                        [&](int col, int row) { found |= distance.values(col, row) < reach; });
  return found;
}

double Zone::reach_for(const Path& places, double radius) const {
  double farthest = 0;
  for (const glm::dvec2 place : places) farthest = std::max(farthest, distance_at(place));
  return farthest + guard() + radius;
}

std::vector<Path> Zone::outlines() const {
  if (empty()) return {};
  return outlines_above({lattice(), map_grids(std::negate<>(), distance.values)}, float(-reach));
}

Zone make_zone(const Footprint& footprint, double reach, const Lattice& grid) {
  constexpr int rim_cells = 4;
  if (footprint.empty()) return {};
  Box bounds = bounds_of(footprint.front().points);
  for (const FootprintShape& shape : footprint)
    bounds = bounds.joined(bounds_of(shape.points).grown(shape.radius));
  bounds = bounds.grown(reach);
  if (!bounds.overlaps(grid.box().grown(-grid.spacing))) return {};

  const Lattice whole = part_covering(grid, bounds).grown(rim_cells);
  Field distance{whole, {whole.cols, whole.rows, unreached}};
  for (const FootprintShape& shape : footprint) rasterise(shape, distance);
  distance.values = limit_rise(std::move(distance.values), float(grid.spacing));
  const auto [first, end] = grid.span_of(whole.box());
  const Lattice kept = grid.part(first.x, first.y, end.x - first.x, end.y - first.y);
  return {{kept, distance.crop(kept)}, reach};
}

}  // namespace comarca
