#include "populate/settlement/earthworks.h"

#include <algorithm>

#include "populate/settlement/castles/crags.h"

namespace comarca {
namespace {

// The greatest width of a cut or fill slope, in metres beyond the paving.
constexpr double road_earthworks = 16;
constexpr double lane_earthworks = 9;

constexpr double paving_fade = 9;  // metres beside a way over which cobbles peter out into earth

/// Whether a sample of `lattice` may lie within `reach` metres of `place`.
bool is_near(glm::dvec3 place, double reach, const Lattice& lattice) {
  return lattice.box().grown(reach).contains(on_map(place));
}

/// Turns the slope of a field into steps of `terrace_rise`.
void cut_terraces(const Parcel& parcel, const Lattice& lattice, Grid<float>& height) {
  constexpr double levelness = 0.92;  // at 1, a terrace is quite level along its middle
  constexpr double fade = 5;          // metres inside the field's edge
  constexpr double full_turn = 6.283185307179586;
  lattice.for_each_in(bounds_of(parcel.outline), [&](int col, int row) {
    if (!encloses(parcel.outline, lattice.at(col, row))) return;
    const double inside =
        smoothstep(0.0, -fade, signed_distance(parcel.outline, lattice.at(col, row)));
    height(col, row) -= float(inside * levelness * terrace_rise / full_turn *
                              sin_turns(height(col, row) / terrace_rise));
  });
}

/// Lowers the ground round a building to a bank that rises from its doorstep.
void cut_back_from(const Building& building, const Lattice& lattice, Grid<float>& height) {
  constexpr double reach = 7;           // metres
  constexpr double bank = 0.55;         // rise over run
  constexpr double level_margin = 1.5;  // metres of level ground round the walls
  if (!is_near(building.position, glm::length(building.half_size) + reach, lattice)) return;
  const Path footprint = building.footprint();
  lattice.for_each_in(bounds_of(footprint).grown(reach), [&](int col, int row) {
    const double away = signed_distance(footprint, lattice.at(col, row));
    const double highest =
        building.position.y - doorstep_height + bank * std::max(away - level_margin, 0.0);
    if (height(col, row) > highest)
      height(col, row) =
          float(blend<double>(height(col, row), highest, smoothstep(reach, reach / 2, away)));
  });
}

/// Cuts road embankments back from a building's walls, as far as the edge of the paving.
void dig_out(const Building& building, const Lattice& lattice, const Ways& ways,
             Grid<float>& height) {
  // In metres.
  constexpr double reach = 8;
  constexpr double level_margin = 1.5;
  constexpr float shoulder = 0.6F;

  constexpr double bank = 1;  // rise over run
  const Path footprint = building.footprint();
  lattice.for_each_in(bounds_of(footprint).grown(reach), [&](int col, int row) {
    const double away = signed_distance(footprint, lattice.at(col, row));
    const double highest =
        building.position.y - doorstep_height + bank * std::max(away - level_margin, 0.0);
    const double share =
        smoothstep(reach, 0.75 * reach, away) *
        smoothstep(0.0F, shoulder, gap_to_way(ways.to_road(col, row), ways.kinds(col, row)));
    if (height(col, row) > highest)
      height(col, row) = float(blend<double>(height(col, row), highest, share));
  });
}

/// Marks as yards the ground between each building and its street, and a town's market square.
void mark_yards(const Village& village, const Lattice& lattice, Grid<Way>& kinds) {
  // Half sizes of a yard in metres. Wide ones span the whole front, and narrow ones only the door.
  constexpr double wide_depth = 4.5;
  constexpr double narrow_depth = 3.5;
  constexpr double narrow_width = 1.8;
  // Metres over which the byte rises, so that its edge is exact.
  const double ramp = 2 * lattice.spacing;
  const auto mark = [&](const Path& polygon) {
    lattice.for_each_in(bounds_of(polygon).grown(ramp), [&](int col, int row) {
      const double away = signed_distance(polygon, lattice.at(col, row));
      kinds(col, row).yard = std::max(kinds(col, row).yard, to_byte(float(0.5 - away / ramp)));
    });
  };
  if (village.is_town() && !village.green.empty()) mark(village.green);
  for (const Building& building : village.buildings) {
    if (!is_near(building.position, 2 * (glm::length(building.half_size) + wide_depth) + ramp,
                 lattice))
      continue;
    const bool is_paved =
        glm::distance(on_map(building.position), on_map(village.position)) < village.paved_radius();
    const bool is_wide = is_paved || building.kind != Building::Kind::house;
    const glm::dvec2 front = on_map(building.position) + building.facing * building.half_size.x;
    mark(oriented_box(
        front,
        {is_wide ? wide_depth : narrow_depth, is_wide ? building.half_size.y + 1 : narrow_width},
        building.facing));
  }
}

/// Raises `Way::paving` to `paving`, from 0 to 1, on a way, and to less and less beside it.
void spread_paving(std::span<const glm::dvec3> points, double width, float paving,
                   const Lattice& lattice, Grid<Way>& kinds) {
  if (paving == 0) return;
  sweep(
      points, lattice, [&](int /*segment*/) { return width / 2 + paving * paving_fade; },
      [&](int col, int row, const Projection& nearest) {
        const double past = std::max(nearest.distance - width / 2, 0.0);
        std::uint8_t& known = kinds(col, row).paving;
        known = std::max(known, to_byte(paving - float(past / paving_fade)));
      });
}

/// Removes the paving from the ground under a bridge.
void clear_under(const Bridge& bridge, const Lattice& lattice, const Grid<float>& river_depth,
                 Grid<Way>& kinds) {
  constexpr float riverbank = -2.4F;  // the depth that stands for about 4 m ashore
  sweep(
      bridge.deck, lattice,
      [&](int /*segment*/) { return bridge.width / 2 + 1.5 * lattice.spacing; },
      [&](int col, int row, const Projection& /*nearest*/) {
        if (river_depth(col, row) > riverbank) kinds(col, row).half_width = 0;
      });
}

}  // namespace

Grid<float> wildness(const Settlement& settlement, double cell, const Lattice& lattice) {
  constexpr double level_margin = 2;  // metres
  constexpr double least_fade = 12;   // metres
  const double fade = std::max(least_fade, cell);
  Grid<float> wild(lattice.cols, lattice.rows, 1);
  const auto tame = [&](glm::dvec2 middle, double radius) {
    const double inner = radius + level_margin;
    lattice.for_each_in(Box{middle, middle}.grown(inner + fade), [&](int col, int row) {
      const double away = glm::distance(lattice.at(col, row), middle);
      wild(col, row) = std::min(wild(col, row), float(smoothstep(inner, inner + fade, away)));
    });
  };
  for (const Castle& castle : settlement.castles)
    tame(on_map(castle.position), plateau_radii * castle.radius);
  for (const Village& village : settlement.villages) {
    for (const Building& building : village.buildings)
      tame(on_map(building.position), glm::length(building.half_size));
  }
  return wild;
}

void shape_building_sites(const Settlement& settlement, Period period, const Lattice& lattice,
                          Grid<float>& height) {
  std::vector<Plateau> plateaus;
  for (const Castle& castle : settlement.castles)
    castle.ward.empty() ? plateaus.push_back(castle) : shape_crag(castle, period, lattice, height);
  level_ground(plateaus, lattice, height);
  for (const Parcel& parcel : settlement.parcels) {
    if (parcel.terraced) cut_terraces(parcel, lattice, height);
  }
  for (const Village& village : settlement.villages) {
    for (const Building& building : village.buildings) cut_back_from(building, lattice, height);
  }
}

Ways lay_ways(const Settlement& settlement, const Lattice& lattice, const Grid<float>& river_depth,
              Grid<float>& height) {
  constexpr int shoulder_width = 1;     // metres of level bed beside the paving
  constexpr int least_slope_width = 3;  // metres
  constexpr double side_slope = 1.6;    // run over rise of cuts and embankments
  // Earthworks fade in from the water to where `river_depth` is this far below zero.
  constexpr float bank_fade = 1.2F;
  Ways ways{{lattice.cols, lattice.rows, no_road}, {lattice.cols, lattice.rows}};
  if (settlement.roads.empty() && settlement.lanes.empty()) return ways;

  // Between the legs of a switchback, the nearest road's height would jump. A mean that is
  // weighted steeply by nearness is smooth there, and exact on the road.
  Grid<glm::dvec2> weighted(lattice.cols, lattice.rows, glm::dvec2(0));  // height, weight
  const auto rasterise = [&](std::span<const glm::dvec3> points, double width, bool is_lane) {
    const Way way{std::uint8_t(round_to_int(width / 2 * Way::steps_per_metre)), 0, 0,
                  std::uint8_t(is_lane)};
    const double reach = width / 2 + shoulder_width + (is_lane ? lane_earthworks : road_earthworks);
    sweep(
        points, lattice, [&](int /*segment*/) { return reach; },
        [&](int col, int row, const Projection& nearest) {
          const double level =
              blend(points[nearest.segment].y, points[nearest.segment + 1].y, nearest.along);
          const double weight = square(square(1 / (square(nearest.distance) + 1)));
          weighted(col, row) += glm::dvec2(level, 1) * weight;
          const glm::vec2 offset(nearest.offset);
          glm::vec2& known = ways.to_road(col, row);
          const bool is_nearer =
              is_lane ? gap_to_way(offset, way) < gap_to_way(known, ways.kinds(col, row))
                      : glm::dot(offset, offset) < glm::dot(known, known);
          if (is_nearer) std::tie(known, ways.kinds(col, row)) = std::pair(offset, way);
        });
  };
  for (const Road& road : settlement.roads) rasterise(road.own(), settlement.road_width, false);
  for (const Lane& lane : settlement.lanes) rasterise(lane.points, lane.width, true);

  for (int i = 0; i < height.size(); ++i) {
    if (weighted[i].y == 0) continue;
    const Way way = ways.kinds[i];
    const double bed = (way.is_lane != 0 ? double(way.half_width) / Way::steps_per_metre
                                         : settlement.road_width / 2) +
                       shoulder_width;
    const double level = weighted[i].x / weighted[i].y;
    const double slope_width =
        std::min(least_slope_width + side_slope * std::abs(level - height[i]),
                 way.is_lane != 0 ? lane_earthworks : road_earthworks);
    const double strength =
        smoothstep<double>(bed + slope_width, bed, glm::length(ways.to_road[i])) *
        smoothstep(0.0F, -bank_fade, river_depth[i]);
    height[i] = float(blend<double>(height[i], level, strength));
  }
  for (const Village& village : settlement.villages) {
    for (const Building& building : village.buildings) {
      if (building.dug_out) dig_out(building, lattice, ways, height);
    }
  }
  for (const Bridge& bridge : settlement.bridges) {
    if (bridge.kind != Bridge::Kind::ford) clear_under(bridge, lattice, river_depth, ways.kinds);
  }
  return ways;
}

void pave_ways(const Settlement& settlement, const Climate& climate, const Lattice& lattice,
               Grid<Way>& kinds) {
  if (settlement.roads.empty() && settlement.lanes.empty()) return;
  for (const Road& road : settlement.roads) {
    const auto points = road.own();
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (is_near(points[i],
                  glm::distance(points[i - 1], points[i]) + settlement.road_width + paving_fade,
                  lattice))
        spread_paving(points.subspan(i - 1, 2), settlement.road_width,
                      settlement.road_paving(climate, points[i - 1]), lattice, kinds);
    }
  }
  for (const Lane& lane : settlement.lanes)
    spread_paving(lane.points, lane.width, float(lane.paving) / 2, lattice, kinds);
  for (const Village& village : settlement.villages) mark_yards(village, lattice, kinds);
}

}  // namespace comarca
