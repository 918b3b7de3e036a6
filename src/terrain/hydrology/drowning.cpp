#include "terrain/hydrology/drowning.h"

#include "terrain/base/valleys.h"
#include "terrain/erosion/levels.h"
#include "terrain/erosion/slopes.h"
#include "terrain/hydrology/river_floors.h"

namespace comarca {
namespace {

/// Deepens the streams that lie near `level` by up to `depth` metres, weighted by the mask `share`
/// and by their drainage `area`. The lake that fills them has an arm in every side valley.
void deepen_streams(Field& height, const Grid<float>& area, const Grid<float>& share, float level,
                    float depth, float sea_level, double side, double widest_arm) {
  // The width of a stream's catchment, in map widths, at which deepening begins and is full.
  constexpr float first_arm = 0.012F;
  constexpr float full_arm = 0.085F;
  constexpr float fade_depths = 3;
  const auto cell = float(height.lattice.spacing / side);
  const Grid<float> beds = map_grids(
      [&](float here, float cells, float inside) {
        const float size =
            std::sqrt(saturate((std::sqrt(cells) * cell - first_arm) / (full_arm - first_arm)));
        return -inside * size * smoothstep(level + fade_depths * depth, level + depth / 2, here);
      },
      height.values, area, share);
  height.values = map_grids(
      [&](float here, float bed) {
        // A bed under the sea's level would drain the lake.
        return std::max(here + depth * bed, std::min(here, sea_level + 1));
      },
      height.values, smoothed(limit_rise(beds, float(cell / widest_arm)), 0.003 / cell));
}

/// Up to `most` cells that could dam a lake, well apart. Gentle, narrow valleys come first.
std::vector<int> find_sills(const LakeRules& rules, const NetworkLevel& level, float relief,
                            const Domain& domain, std::size_t most) {
  // In map widths.
  constexpr double widest_basin = 0.4;
  constexpr double least_apart = 0.28;
  constexpr double edge_clearance = 0.1;

  const Lattice& lattice = level.lattice;
  const double side = domain.tile_side();
  const auto place_of = [&](int cell) { return lattice.at_index(cell); };
  const Grid<float> surroundings = smoothed(level.model, 2);
  std::vector<std::pair<float, int>> ranked;
  for (const int cell : level.drainage.order) {
    const double basin = std::sqrt(level.drainage.area[cell]) * lattice.spacing / side;
    if (basin < rules.least_basin || basin > widest_basin ||
        level.model[cell] < rules.lowest_model * relief ||
        level.base[cell] < rules.lowest_base * relief ||
        !domain.solved.grown(-edge_clearance * side).contains(place_of(cell)))
      continue;
    const float fall = level.model[cell] - level.model[level.drainage.receiver[cell]];
    const float narrowness = surroundings[cell] - level.model[cell];
    ranked.emplace_back(fall / level.drainage.run[cell] / std::max(narrowness, 1e-6F), cell);
  }
  std::ranges::sort(ranked);
  std::vector<int> sills;
  for (const auto& entry : ranked) {
    const auto crowds = [&](int other) {
      return glm::distance(place_of(other), place_of(entry.second)) < least_apart * side;
    };
    if (sills.size() < most && std::ranges::none_of(sills, crowds)) sills.push_back(entry.second);
  }
  return sills;
}

/// A mask on the lattice `onto`: 1 in the catchment of `sill`, fading to 0 round it.
Grid<float> catchment_of(int sill, const NetworkLevel& level, const Lattice& onto) {
  const Drainage& drainage = level.drainage;
  Grid<float> inside(level.lattice.cols, level.lattice.rows);
  for (auto i = std::ssize(drainage.order) - 1; i >= 0; --i) {
    const int cell = drainage.order[i];
    inside[cell] = cell == sill ? 1 : inside[drainage.receiver[cell]];
  }
  return map_grids([](float share) { return smoothstep(0.4F, 0.95F, share); },
                   resample(smoothed(std::move(inside), 1.5), level.lattice, onto, Filter::smooth));
}

/// Deepens the streams inside one planned basin.
void sink_planned(Field& height, const Grid<float>& area, const Basin& basin, float sea_level,
                  double side, double widest_arm) {
  constexpr double full_reach = 0.5;  // of the way to the farthest shore
  constexpr double last_reach = 0.8;  // the banks take the rest
  if (!height.lattice.box().contains(basin.centre)) return;
  const Grid<float> share = make_grid(area.cols(), area.rows(), [&](int col, int row) {
    const double away =
        glm::distance(height.lattice.at(col, row), basin.centre) / (basin_reach * basin.radius);
    return float(smoothstep(last_reach, full_reach, away));
  });
  deepen_streams(height, area, share, height.at(basin.centre), basin.depth * 0.7F, sea_level, side,
                 widest_arm);
}

}  // namespace

ErodedHeights carve_lake_basins(const LakeRules& rules, double basins, float relief,
                                float sea_level, const Domain& domain, const Waterways& planned,
                                const Network& network, ErodedHeights land) {
  constexpr double most_lakes = 4;
  constexpr float lake_depth = 0.07F;  // of the relief
  Field& height = land.height;
  Grid<float> area = network.back().drainage.area;
  RiverFloors(planned, height.lattice).set_drainage_area(area);
  for (const Basin& basin : planned.basins) {
    sink_planned(height, area, basin, sea_level, domain.tile_side(), rules.widest_arm);
    std::erase_if(land.sinks, [&](glm::dvec2 sink) {
      return glm::distance(sink, basin.centre) < basin_reach * basin.radius;
    });
  }
  if (planned.lakes != Lakes::free) return land;

  // The sills are chosen on a preview's level, so that a preview has the same lakes.
  const auto level = std::ranges::find_if(network, [&](const NetworkLevel& one) {
    return one.lattice.spacing <= draft_lattice(domain.grid).spacing;
  });
  if (level == network.end()) return land;
  // Generated lakes must keep clear of sketched areas and planned rivers.
  const auto is_taken = [&](glm::dvec2 place) {
    constexpr double clearance = 0.18;  // map widths
    const double reach = clearance * domain.tile_side();
    return std::ranges::any_of(planned.areas,
                               [&](const auto& one) { return one->distance_at(place) < reach; }) ||
           std::ranges::any_of(planned.rivers, [&](const River& river) {
             return bounds_of(on_map(river.points)).grown(reach).contains(place);
           });
  };
  double wanted = basins * most_lakes;
  for (const int sill : find_sills(rules, *level, relief, domain, std::size_t(std::ceil(wanted)))) {
    const Grid<float> catchment = catchment_of(sill, *level, height.lattice);
    const glm::dvec2 place = level->lattice.at_index(sill);
    if (is_taken(place)) continue;
    float brim = height.at(place);
    height.lattice.for_each_in(
        Box{place, place}.grown(2 * level->lattice.spacing),
        [&](int col, int row) { brim = std::min(brim, height.values(col, row)); });
    const float depth = lake_depth * relief * float(saturate(wanted--));  // the last one grows in
    if (brim + depth / 2 == brim) continue;  // too shallow for a float to hold
    deepen_streams(height, area, catchment, brim, depth, sea_level, domain.tile_side(),
                   rules.widest_arm);
  }
  return land;
}

ErodedHeights restore_waterways(float sea_level, const Domain& domain, const Waterways& planned,
                                ErodedHeights land) {
  constexpr float gorge_grade = 1.2F;
  constexpr float levee_grade = 0.2F;
  constexpr float floor_grade = 0.012F;
  constexpr float freeboard = 0.4F;  // metres
  const auto reach = float(0.015 * domain.tile_side());
  constexpr float far = 1e9F;
  if (planned.rivers.empty() && planned.lakes != Lakes::planned) return land;
  const Lattice& lattice = land.height.lattice;
  const auto cell = float(lattice.spacing);
  const RiverFloors floors(planned, lattice, false);
  Grid<float> levels(lattice.cols, lattice.rows, far);
  floors.pin(levels);
  const Grid<float> ceiling = limit_rise(levels, gorge_grade * cell);
  Grid<float>& height = land.height.values;
  height = map_grids(
      [&](float here, float highest, const Bank& bank) {
        // The floor rises away from the river, or streams would run beside it and not into it.
        const float away = std::max(bank.distance, 0.0F);
        const float floor = bank.surface + freeboard + floor_grade * away -
                            levee_grade * std::max(away - reach / 2, 0.0F);
        return std::min(bank.surface > sea_level + 1 ? std::max(here, floor) : here, highest);
      },
      height, ceiling, nearest_banks(planned.rivers, lattice, reach));
  Mask outlets = floors.pin_outlets(height, sea_level);
  mark_places(outlets, lattice, land.sinks);
  land.reshaped = true;
  if (planned.lakes == Lakes::planned) fill_hollows(height, outlets);
  return land;
}

}  // namespace comarca
