#include "populate/scatter/survey.h"

#include "terrain/refine/brooks.h"

namespace comarca {
namespace {

/// Adds the contour of depth 0, one segment for each cell that it crosses (marching squares).
void index_shores(const SampledGround& ground, ShapeIndex& shores) {
  constexpr std::array<glm::ivec2, 5> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
  const Grid<float>& depth = ground.water_depth;
  std::vector<glm::dvec3> crossings;
  for (int row = 0; row + 1 < depth.rows(); ++row) {
    for (int col = 0; col + 1 < depth.cols(); ++col) {
      const int wet = int(depth(col, row) > 0) + int(depth(col + 1, row) > 0) +
                      int(depth(col, row + 1) > 0) + int(depth(col + 1, row + 1) > 0);
      if (wet == 0 || wet == 4) continue;
      crossings.clear();
      for (int side = 0; side < 4; ++side) {
        const glm::ivec2 from = glm::ivec2(col, row) + corners[side];
        const glm::ivec2 to = glm::ivec2(col, row) + corners[side + 1];
        const double first = depth(from.x, from.y);
        const double second = depth(to.x, to.y);
        if ((first > 0) != (second > 0))
          crossings.push_back(at_height(
              glm::mix(ground.lattice.at(from), ground.lattice.at(to), first / (first - second)),
              0.0));
      }
      shores.add_line(crossings, 0);
    }
  }
}

void index_buildings(const Settlement& settlement, const Box& area, ShapeIndex& buildings) {
  constexpr double fixture_radius = 1.5;  // metres
  for (const Village& village : settlement.villages) {
    for (const Building& building : village.buildings) {
      if (bounds_of(building.footprint()).overlaps(area))
        buildings.add_polygon(building.footprint());
    }
    for (const Fixture& fixture : village.fixtures) {
      const bool is_long =
          fixture.kind == Fixture::Kind::jetty || fixture.kind == Fixture::Kind::wheel;
      buildings.add_line(std::array{fixture.from, is_long ? fixture.to : fixture.from},
                         fixture_radius);
    }
  }
  for (const Castle& castle : settlement.castles) {
    buildings.add_line(std::array{castle.position, castle.position}, castle.radius);
    if (castle.ward.size() > 2) buildings.add_polygon(on_map(castle.ward));
  }
}

}  // namespace

void SiteSurvey::index(const DrainedTerrain& terrain, const Settlement& settlement) {
  const Box area = ground.lattice.box();
  const auto add = [&](ShapeIndex& shapes, std::span<const glm::dvec3> points, double width) {
    if (!points.empty() && bounds_of(on_map(points)).grown(width).overlaps(area))
      shapes.add_line(points, width / 2);
  };
  const auto index_channels = [&] {
    for (const River& river : terrain.rivers) {
      for (std::size_t i = 1; i < river.points.size(); ++i)
        add(channels, std::span(river.points).subspan(i - 1, 2),
            (river.widths[i - 1] + river.widths[i]) / 2);
    }
    for (const BrookStrip& strip :
         brook_strips(terrain.streams, area.grown(3 * terrain.lattice.spacing)))
      brooks.add_line(strip.ends, strip.half_width);
  };
  side_by_side([&] { index_shores(ground, shores); }, index_channels);
  for (const Road& road : settlement.roads) add(ways, road.own(), settlement.road_width);
  for (const Lane& lane : settlement.lanes) add(ways, lane.points, lane.width);
  index_buildings(settlement, area, buildings);
}

bool SiteSurvey::has_room(glm::dvec2 place, Footing footing, double clearance) const {
  // In metres.
  constexpr float deepest_shallows = 1;
  constexpr float wet_bank = 0.15F;   // over the water
  constexpr double bank_width = 1.5;  // that is wet at most
  constexpr float least_afloat = 0.3F;
  constexpr double dry_margin = 0.5;  // from water, since finer ground has another shoreline
  constexpr double verge = 0.3;
  const float depth = bilinear(ground.water_depth, ground.lattice.cell_of(place));
  const auto is_near_water = [&](double reach) {
    return shores.any_within(place, reach) || channels.any_within(place, reach);
  };
  const bool has_footing =
      footing == Footing::water ? depth > least_afloat
      : footing == Footing::shallows
          ? depth < deepest_shallows && (depth > 0 || channels.any_within(place, 0) ||
                                         (depth > -wet_bank && is_near_water(bank_width)))
          : depth < -wet_bank && !is_near_water(dry_margin) && !brooks.any_within(place, 0);
  return has_footing && !ways.any_within(place, clearance + verge) &&
         !buildings.any_within(place, clearance + verge);
}

SiteFilter::SiteFilter(const SiteRule& rule, const SiteSurvey& survey, Seed seed)
    : rule_(rule),
      survey_(survey),
      coverage_{survey.ground.lattice,
                rule_coverage({rule.ground, seed}, survey.relief, survey.floor, survey.sea_level,
                              survey.ground)} {
  constexpr float forest_blend = 0.1F;
  if (rule.forest.low == 0 && rule.forest.high == 1) return;
  // A range from 0 to 0 must hold in the open, and one from 1 to 1 under a closed canopy.
  const Interval forest{
      rule.forest.low > 0 ? std::min(rule.forest.low, 1.0 - forest_blend) : 0,
      rule.forest.high < 1 ? std::max<double>(rule.forest.high, forest_blend) : 1};
  coverage_.values = map_grids(
      [&](float cover, float canopy) { return cover * share_within(canopy, forest, forest_blend); },
      coverage_.values, survey.canopy);
}

bool SiteFilter::may_hold_in(const Box& area) const {
  bool is_covered = false;
  coverage_.lattice.for_each_in(area.grown(coverage_.lattice.spacing), [&](int col, int row) {
    is_covered |= coverage_.values(col, row) > 0;
  });
  return is_covered && has_distances_within(area.centre(), glm::length(area.size()) / 2);
}

/// Whether the ranges of distances may hold somewhere within `radius` of `place`.
bool SiteFilter::has_distances_within(glm::dvec2 place, double radius) const {
  const auto holds = [&](Interval range, const auto&... features) {
    const auto any_within = [&](double reach) {
      return (features.any_within(place, reach) || ...);
    };
    return (range.high >= farthest_feature || any_within(range.high + radius)) &&
           (range.low <= radius || !any_within(range.low - radius));
  };
  return holds(rule_.water_distance, survey_.shores, survey_.channels) &&
         holds(rule_.road_distance, survey_.ways) &&
         holds(rule_.building_distance, survey_.buildings);
}

}  // namespace comarca
