#include "populate/settlement/farmland/farmable_land.h"

#include <algorithm>

#include "noise/noise.h"
#include "terrain/hydrology/drainage.h"
#include "terrain/refine/brooks.h"
#include "terrain/water/rivers.h"

namespace comarca {
namespace {

// In metres.
constexpr double rough_spacing = 36;
constexpr double coarse_spacing = 12;
constexpr double fine_spacing = 4;
constexpr float widest_clearance = 12;  // clearances are capped at this
constexpr double wayside = 4.1;  // from a lane's centreline: over a sample, so none is missed

/// Metres from a village to the rim of the land that it surveys.
double survey_radius(const FarmlandInputs& task, int village) {
  constexpr double furthest_field = 1.25;  // reaches
  return furthest_field * task.reaches[village] + task.surplus;
}

/// The signed distance in metres to the edge of a village's territory, positive inside. Territories
/// are weighted Voronoi cells with noisy borders, limited to the survey radius.
Grid<float> territory(const FarmlandInputs& task, int village, const Lattice& lattice) {
  constexpr double wander = 90;           // metres
  constexpr int wander_wavelength = 520;  // metres
  constexpr double reach_weight = 0.4;    // a village of longer reach pushes its borders out
  const std::vector<Village>& villages = task.settlement.villages;
  const Grid<float> east = sample_fbm(wander_wavelength, 2, mix(task.seed, "east"), lattice);
  const Grid<float> south = sample_fbm(wander_wavelength, 2, mix(task.seed, "south"), lattice);
  const glm::dvec2 home = on_map(villages[village].position);
  std::vector<int> neighbours_nearby;
  for (int other = 0; other < std::ssize(villages); ++other) {
    if (other != village && !task.limit &&
        glm::distance(home, on_map(villages[other].position)) <
            2 * (task.reaches[village] + task.reaches[other] + 2 * task.surplus))
      neighbours_nearby.push_back(other);
  }
  return make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    const glm::dvec2 place =
        lattice.at(col, row) + wander * glm::dvec2(east(col, row), south(col, row));
    const auto claim = [&](int one) {
      return reach_weight * task.reaches[one] -
             glm::distance(place, on_map(villages[one].position));
    };
    double margin = survey_radius(task, village) - glm::distance(lattice.at(col, row), home);
    for (const int other : neighbours_nearby)
      margin = std::min(margin, (claim(village) - claim(other)) / 2 - 1);
    return float(margin);
  });
}

/// Lowers `clearance` to the distance from brooks, roads, castles, buildings, gardens and greens.
void keep_clear_of_structures(const Settlement& settlement, const DrainedTerrain& terrain,
                              const Lattice& lattice, Grid<float>& clearance) {
  // Margins in metres.
  constexpr int brook_verge = 2;
  constexpr int road_margin = 3;
  constexpr int building_margin = 7;
  constexpr int garden_margin = 3;
  // The open ground round a castle.
  constexpr double ward_scale = 1.9;     // times the outline of a crag's walls
  constexpr double plateau_scale = 1.3;  // radii
  constexpr double castle_margin = 0.3;  // radii beyond either
  const auto avoid_line = [&](std::span<const glm::dvec3> points, double margin) {
    sweep(
        points, lattice, [&](int /*segment*/) { return margin + 1.5 * fine_spacing; },
        [&](int col, int row, const Projection& to) {
          clearance(col, row) = std::min(clearance(col, row), float(to.distance - margin));
        });
  };
  for (const BrookStrip& strip :
       brook_strips(terrain.streams, lattice.box().grown(3 * terrain.lattice.spacing)))
    avoid_line(strip.ends, strip.half_width + brook_verge);
  for (const Road& road : settlement.roads)
    avoid_line(road.own(), settlement.road_width / 2 + road_margin);
  for (const Lane& lane : settlement.lanes) avoid_line(lane.points, wayside);

  const auto avoid = [&](const Path& polygon, double margin) {
    lattice.for_each_in(
        bounds_of(polygon).grown(margin + 1.5 * fine_spacing), [&](int col, int row) {
          if (clearance(col, row) < -fine_spacing) return;
          clearance(col, row) = std::min(
              clearance(col, row), float(signed_distance(polygon, lattice.at(col, row)) - margin));
        });
  };
  for (const Castle& castle : settlement.castles) {
    Path glacis = on_map(castle.ward);
    for (glm::dvec2& corner : glacis) corner = blend(on_map(castle.position), corner, ward_scale);
    if (glacis.empty())
      glacis = oriented_box(on_map(castle.position), glm::dvec2(plateau_scale * castle.radius),
                            castle.gate);
    avoid(glacis, castle_margin * castle.radius);
  }
  for (const Village& village : settlement.villages) {
    for (const Building& building : village.buildings) avoid(building.footprint(), building_margin);
    for (const Path& garden : village.gardens) avoid(garden, garden_margin);
    if (!village.green.empty()) avoid(village.green, 0);
  }
}

}  // namespace

FarmableLand find_farmable_land(const FarmlandInputs& task, int village) {
  constexpr float least_freeboard = 1.4F;  // metres
  constexpr float riverside = 7.5F;
  constexpr double tolerance = 1.1;         // metres by which outlines are simplified
  constexpr float max_barren_cover = 0.3F;  // of sand and lava together
  // These scale each limit to roughly the metres that are left before it is reached.
  constexpr int metres_per_grade = 120;
  constexpr int metres_per_cover = 30;
  constexpr int metres_per_freeboard = 4;
  const DrainedTerrain& terrain = task.terrain;
  const glm::dvec2 home = on_map(task.settlement.villages[village].position);
  const Box limits = task.bounds.grown(-coarse_spacing / 2);
  if (!Box{home, home}.grown(survey_radius(task, village)).overlaps(limits)) return {};
  const Lattice rough = lattice_around(
      Box{home, home}.grown(survey_radius(task, village)).clipped(limits), rough_spacing);
  const Grid<float> own = territory(task, village, rough);
  Box area{home, home};
  rough.for_each_in(rough.box(), [&](int col, int row) {
    if (own(col, row) > 0) area = area.joined({rough.at(col, row), rough.at(col, row)});
  });
  if (!area.grown(rough_spacing).overlaps(limits)) return {};
  area = area.grown(rough_spacing).clipped(limits);
  const Lattice coarse = lattice_around(area, coarse_spacing);
  const Lattice fine = lattice_around(area, fine_spacing);

  FarmableLand parish{
      {coarse, resample(terrain.height.values, terrain.height.lattice, coarse, Filter::cubic)},
      {},
      {}};
  const Grid<float> smooth = blurred(parish.height.values, 1);
  parish.gradient = make_grid(coarse.cols, coarse.rows, [&](int col, int row) {
    return gradient_at(smooth, col, row, coarse.spacing);
  });
  const Grid<float> steepness = blurred(
      make_grid(coarse.cols, coarse.rows,
                [&](int col, int row) {
                  return glm::length(gradient_at(parish.height.values, col, row, coarse.spacing));
                }),
      1);

  // Clearance is the distance to the nearest limit, and the tracts are where it is positive.
  const Grid<float> broad = map_grids(
      [&](float claim, float grade, float sand, float lava) {
        return std::min({claim, metres_per_grade * (task.steepest - grade),
                         metres_per_cover * (max_barren_cover - sand - lava), widest_clearance});
      },
      resample(own, rough, coarse, Filter::linear), steepness,
      terrain.fields.sample(FieldId::sand, coarse), terrain.fields.sample(FieldId::lava, coarse));
  Grid<float> clearance = resample(broad, coarse, fine, Filter::linear);
  const Grid<float> height =
      resample(terrain.height.values, terrain.height.lattice, fine, Filter::cubic);
  const Grid<float> banks = bank_distances(terrain.rivers, fine, riverside + 1.5 * fine_spacing);
  const Grid<float> still_water = terrain.still_water_on(fine.grown(2));
  parallel_cells(fine.cols, fine.rows, [&](int col, int row) {
    if (clearance(col, row) < -widest_clearance) return;
    // The lowest ground around keeps fields back from the edge of a cliff.
    const float lowest = std::min(
        {height.clamped(col - 1, row - 1), height.clamped(col + 1, row - 1),
         height.clamped(col - 1, row + 1), height.clamped(col + 1, row + 1), height(col, row)});
    float water = still_water(col + 2, row + 2);
    // Beside level floors, a lake may come right to the edge of the cells that have its level.
    for (const glm::ivec2 side : std::span(neighbours).subspan(terrain.has_banks ? 4 : 8))
      water = std::max(water, still_water(col + 2 + 2 * side.x, row + 2 + 2 * side.y));
    const float freeboard = lowest - water;
    clearance(col, row) =
        std::min({clearance(col, row), metres_per_freeboard * (freeboard - least_freeboard),
                  banks(col, row) - riverside});
  });
  keep_clear_of_structures(task.settlement, terrain, fine, clearance);
  if (task.limit) task.limit(fine, clearance);

  std::vector<Path> rings;
  for (const Path& outline : outlines_above({fine, std::move(clearance)}, 0)) {
    Path ring = simplified(closed(outline), tolerance);
    ring.pop_back();
    // A hole stays however small it is, for it may be a pond.
    if (ring.size() > 2 || area_of(outline) < 0) rings.push_back(ring.size() > 2 ? ring : outline);
  }
  parish.tracts = tracts_of(std::move(rings));
  return parish;
}

}  // namespace comarca
