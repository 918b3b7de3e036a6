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
  constexpr int fewest_corners = 6;
  constexpr int corner_choices = 3;             // so there are 6, 7 or 8
  constexpr double first_corner_turns = 0.125;  // from the gate
  constexpr double wall_turns = 0.75;           // from the first corner to the last
  constexpr double corner_jitter = 0.015;       // turns
  // The least range of falls, in metres, so that a nearly level hilltop gets nearly round walls.
  constexpr int least_fall_range = 3;
  constexpr double ditch_freeboard = 1.5;  // metres above still water
  const double scale = castle.radius / planned_radius;
  const glm::dvec2 middle = on_map(castle.position);
  const auto place_of = [&](glm::dvec2 planned) {
    return middle + (castle.gate * planned.x + perpendicular(castle.gate) * planned.y) * scale;
  };
  Random random(mix(castle.seed, "ward"));
  const int corners = fewest_corners + random.below(corner_choices);
  Path spokes;
  std::vector<double> falls;  // from the level of the ward to the ground at the furthest corner
  for (int i = 0; i < corners; ++i) {
    spokes.push_back(direction(first_corner_turns + wall_turns * i / (corners - 1) +
                               random.between(-corner_jitter, corner_jitter)));
    falls.push_back(castle.position.y -
                    terrain.height.at(place_of(spokes.back() * furthest_corner)));
  }
  // The walls run out along the ridge, and draw in where the hill falls away.
  const auto [least_fall, most_fall] = std::ranges::minmax(falls);
  castle.ward = {at_height(place_of({gate_distance, gate_span / 2}), castle.position.y)};
  for (int i = 0; i < corners; ++i) {
    const double steepness =
        (falls[i] - least_fall) / std::max(most_fall - least_fall, least_fall_range * scale);
    const glm::dvec2 corner =
        place_of(spokes[i] * blend(furthest_corner, nearest_corner, steepness));
    castle.ward.push_back(at_height(corner, double(terrain.height.at(corner))));
  }
  castle.ward.push_back(at_height(place_of({gate_distance, -gate_span / 2}), castle.position.y));
  castle.ditch_floor = terrain.still_water_at(middle) + ditch_freeboard;
}

void shape_crag(const Castle& castle, Period period, const Lattice& lattice, Grid<float>& height) {
  // In metres of a castle at the planned radius.
  constexpr int roughness_wavelength = 22;
  constexpr double scarp_top = 1.0;  // outside the walls
  constexpr double scarp_foot = 7.0;
  constexpr int outcrop_reach = 5;             // by which noise pushes the scarp outward
  constexpr double causeway_half_width = 6.0;  // no scarp is cut this near the approach
  constexpr double causeway_fade = 16.0;       // and all of it is cut from here on
  constexpr double ward_fade = 2.5;            // outside the walls, where levelling ends
  constexpr double ward_inset = 0.5;           // inside them, where it is complete
  constexpr double approach_fade = 11.0;       // likewise from the approach's centreline
  constexpr double approach_half_width = 5.0;
  const double scale = castle.radius / planned_radius;
  const Path ward = on_map(castle.ward);
  const auto [first, end] = lattice.span_of(bounds_of(ward).grown(scarp_reach * scale));
  if (first.x >= end.x || first.y >= end.y) return;
  const Lattice part = lattice.part(first.x, first.y, end.x - first.x, end.y - first.y);
  const Grid<float> crags =
      sample_fbm(roughness_wavelength * scale, 3, {castle.seed, period}, part);
  const glm::dvec2 middle = on_map(castle.position);
  const glm::dvec2 apron = middle + castle.gate * (plateau_radii * castle.radius);
  for (int row = 0; row < part.rows; ++row) {
    for (int col = 0; col < part.cols; ++col) {
      const glm::dvec2 place = part.at(col, row);
      float& here = height(first.x + col, first.y + row);
      const double outside = signed_distance(ward, place) / scale;
      const double to_approach =
          glm::distance(place, blend(middle, apron, share_along(middle, apron, place))) / scale;
      const double rough = crags(col, row);
      const double cut =
          scarp_depth * scale * (1 + rough) *
          smoothstep(scarp_top, scarp_foot, outside - outcrop_reach * std::max(rough, 0.0)) *
          smoothstep(scarp_reach, scarp_foot, outside) *
          smoothstep(causeway_half_width, causeway_fade, to_approach);
      const double scarped = std::max(here - cut, std::min<double>(here, castle.ditch_floor));
      const double levelled = std::max(smoothstep(ward_fade, -ward_inset, outside),
                                       smoothstep(approach_fade, approach_half_width, to_approach));
      here = float(blend(scarped, castle.position.y, levelled));
    }
  }
}

}  // namespace comarca
