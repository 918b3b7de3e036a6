#include "populate/settlement/castles/crags.h"

#include <algorithm>

#include "core/geometry/polygon.h"
#include "noise/noise.h"

namespace comarca {
namespace {

// In metres of a castle at the planned radius.
constexpr double nearest_corner = 19;
constexpr double furthest_corner = 32;
constexpr double scarp_depth = 6;
constexpr double scarp_reach = 30;

}  // namespace

void fit_to_crag(Castle& castle, const DrainedTerrain& terrain) {
  const double scale = castle.radius / planned_radius;
  const glm::dvec2 middle = on_map(castle.position);
  const auto place_of = [&](glm::dvec2 planned) {
    return middle + (castle.gate * planned.x + perpendicular(castle.gate) * planned.y) * scale;
  };
  Random random(mix(castle.seed, "ward"));
  const int corners = 6 + random.below(3);
  Path spokes;
  std::vector<double> falls;  // from the level of the ward to the ground at the furthest corner
  for (int i = 0; i < corners; ++i) {
    spokes.push_back(direction(0.125 + 0.75 * i / (corners - 1) + random.between(-0.015, 0.015)));
    falls.push_back(castle.position.y -
                    terrain.height.at(place_of(spokes.back() * furthest_corner)));
  }
  // The walls run out along the ridge, and draw in where the hill falls away.
  const auto [least_fall, most_fall] = std::ranges::minmax(falls);
  castle.ward = {at_height(place_of({gate_distance, gate_span / 2}), castle.position.y)};
  for (int i = 0; i < corners; ++i) {
    const double steepness = (falls[i] - least_fall) / std::max(most_fall - least_fall, 3 * scale);
    const glm::dvec2 corner =
        place_of(spokes[i] * blend(furthest_corner, nearest_corner, steepness));
    castle.ward.push_back(at_height(corner, double(terrain.height.at(corner))));
  }
  castle.ward.push_back(at_height(place_of({gate_distance, -gate_span / 2}), castle.position.y));
  castle.ditch_floor = terrain.still_water_at(middle) + 1.5;
}

void shape_crag(const Castle& castle, const Lattice& lattice, Grid<float>& height) {
  const double scale = castle.radius / planned_radius;
  const Path ward = on_map(castle.ward);
  const auto [first, end] = lattice.span_of(bounds_of(ward).grown(scarp_reach * scale));
  if (first.x >= end.x || first.y >= end.y) return;
  const Lattice part = lattice.part(first.x, first.y, end.x - first.x, end.y - first.y);
  const Grid<float> crags = sample_fbm(22 * scale, 3, castle.seed, part);
  const glm::dvec2 middle = on_map(castle.position);
  const glm::dvec2 apron = middle + castle.gate * (plateau_radii * castle.radius);
  for (int row = 0; row < part.rows; ++row) {
    for (int col = 0; col < part.cols; ++col) {
      const glm::dvec2 place = part.at(col, row);
      float& here = height(first.x + col, first.y + row);
      const double outside = signed_distance(ward, place) / scale;
      const double off_the_way =
          glm::distance(place, blend(middle, apron, share_along(middle, apron, place))) / scale;
      const double rough = crags(col, row);
      const double cut = scarp_depth * scale * (1 + rough) *
                         smoothstep(1.0, 7.0, outside - 5 * std::max(rough, 0.0)) *
                         smoothstep(scarp_reach, 7.0, outside) * smoothstep(6.0, 16.0, off_the_way);
      const double scarped = std::max(here - cut, std::min<double>(here, castle.ditch_floor));
      const double levelled =
          std::max(smoothstep(2.5, -0.5, outside), smoothstep(11.0, 5.0, off_the_way));
      here = float(blend(scarped, castle.position.y, levelled));
    }
  }
}

}  // namespace comarca
