#include "world/revise/land/hollows.h"

#include <fmt/format.h>

#include <set>

#include "core/geometry/flood.h"
#include "terrain/base/valleys.h"
#include "terrain/erosion/slopes.h"
#include "world/revise/land/river_stretches.h"

namespace comarca {
namespace {

/// The heights with their hollows filled. Water leaves by rivers, lakes, the sea and fixed ground.
Grid<float> brims_of(const RevisionTask& task, const LocalGround& ground, Grid<float> height,
                     float grade) {
  const Grid<float> outfalls = outfall_levels(ground, task.terrain().rivers, nullptr);
  Mask outlets = find_outlets(height, no_water);
  for (int i = 0; i < outlets.size(); ++i) {
    if (outfalls[i] < no_outfall) height[i] = std::max(height[i], outfalls[i]);
    if (outfalls[i] < no_outfall || ground.freedom[i] == 0) outlets[i] = 1;
  }
  grade > 0 ? fill_to_drain(height, outlets, make_flow_bias(ground.lattice, task.seed()),
                            grade * ground.cell)
            : fill_hollows(height, outlets);
  return height;
}

/// Metres of each cell under the brim of its hollow, where the revision has made that deeper.
Grid<float> new_hollow_depths(const RevisionTask& task, const LocalGround& ground, float grade) {
  constexpr float noticed_depth = 0.05F;  // metres
  Grid<float> depths =
      map_grids(std::minus<>(), brims_of(task, ground, ground.height, grade), ground.height);
  const Grid<float> old_brims = brims_of(task, ground, ground.before, grade);
  for (int i = 0; i < depths.size(); ++i) {
    const bool is_old = depths[i] < old_brims[i] - ground.before[i] + noticed_depth &&
                        ground.height[i] == ground.before[i];
    if (is_old || ground.water_over(i) > no_water) depths[i] = 0;
  }
  return depths;
}

/// The cells of each small body of water that lies wholly on free ground.
std::vector<std::vector<int>> small_pools(const LocalGround& ground,
                                          const std::function<bool(int)>& is_wet) {
  constexpr int largest_cells = 60;
  std::vector<std::vector<int>> pools = ground.connected_parts(is_wet);
  std::erase_if(pools, [&](const std::vector<int>& pool) {
    return std::ssize(pool) > largest_cells ||
           std::ranges::any_of(pool, [&](int cell) { return ground.freedom[cell] < 1; });
  });
  return pools;
}

}  // namespace

void breach_hollows(RevisionTask& task, LocalGround& ground) {
  constexpr int most_breaches = 3;
  constexpr float shallow = 2.5F;  // metres: a hollow that may silt up
  // Metres. A hollow that was asked for is worth a deeper valley than one behind a new hill.
  constexpr float deepest_outlet = 60;
  constexpr float deepest_breach = 18;
  const bool is_wanted =
      task.revision.kind == StrokeKind::valley || task.revision.kind == StrokeKind::plain;
  for (int breach = 0; breach < most_breaches; ++breach) {
    const Grid<float> depths = new_hollow_depths(task, ground, 0);
    const auto deepest = int(std::ranges::max_element(depths) - depths.begin());
    if (depths[deepest] < shallow) return;
    const glm::dvec2 place = ground.lattice.at_index(deepest);
    const WatercourseRequest request{
        {place}, ground.height[deepest], is_wanted ? deepest_outlet : deepest_breach};
    const Watercourse course = find_watercourse(task, ground, request);
    open_valley(course, 0, ground);
    if (!course.empty()) continue;
    if (is_wanted && task.zone().distance_at(place) < 0 && depths[deepest] > 2 * shallow) {
      task.remark_short_reach(
          fmt::format(
              "has no lower ground in its zone to drain to, so it has silted up to {:.0f} m.",
              task.recipe.map.floor + ground.height[deepest] + depths[deepest]),
          reach_for_watercourse(task, ground, request));
    }
    return;
  }
}

void fill_new_hollows(const RevisionTask& task, const Mask& kept, LocalGround& ground) {
  constexpr float silt_grade = 0.006F;
  constexpr double footslope_cells = 4;
  constexpr float full_depth = 0.3F;  // metres of silt round a cell, from which it has a footslope
  Grid<float> depths = new_hollow_depths(task, ground, silt_grade);
  for (int i = 0; i < depths.size(); ++i) {
    if (!kept.empty() && kept[i] != 0) depths[i] = 0;
    if (depths[i] > 0) ground.set(i, ground.height[i] + depths[i]);
  }
  // A level fill would meet the slopes round it in a crease.
  const Grid<float> silted = smoothed(depths, footslope_cells);
  const Grid<float> rounded = smoothed(ground.height, footslope_cells);
  const Grid<float> banks =
      bank_distances(task.terrain().rivers, ground.lattice, 2 * footslope_cells * ground.cell);
  for (int i = 0; i < depths.size(); ++i) {
    const float share = smoothstep(0.1F * full_depth, full_depth, silted[i]) *
                        smoothstep(0.0F, float(2 * footslope_cells) * ground.cell, banks[i]);
    if (share > 0 && rounded[i] > ground.height[i] && ground.water_over(i) == no_water)
      ground.set(i, blend(ground.height[i], rounded[i], share));
  }
}

void fill_stranded_pools(bool keeps_pits, LocalGround& ground) {
  constexpr float fill_height = 0.5F;     // metres above the water
  constexpr float noticed_change = 0.1F;  // metres
  constexpr int puddle_cells = 8;
  const auto was_wet = [&](int cell) {
    return ground.before[cell] < std::max(ground.lake_before[cell], ground.sea_level);
  };
  const auto is_wet = [&](int cell) { return ground.water_over(cell) > no_water; };
  std::set<int> old_pools;
  const Grid<float> nearby_change =
      blurred(map_grids([](float now, float before) { return std::abs(now - before); },
                        ground.height, ground.before),
              2);
  for (const std::vector<int>& pool : small_pools(ground, was_wet)) {
    // In changed ground, a puddle beside a shore would mislead a river that seeks open water.
    const bool is_pond = ground.lake_before[pool[0]] > no_water && std::ssize(pool) > puddle_cells;
    if (is_pond || nearby_change[pool[0]] < noticed_change)
      old_pools.insert(pool.begin(), pool.end());
  }
  for (const std::vector<int>& pool : small_pools(ground, is_wet)) {
    if (std::ranges::any_of(pool, [&](int cell) { return old_pools.contains(cell); }) ||
        (keeps_pits && std::ranges::none_of(pool, was_wet)))
      continue;
    for (const int cell : pool) {
      ground.height[cell] = ground.water_over(cell) + fill_height;
      ground.lake[cell] = no_water;
    }
  }
}

void flood_river_hollows(RevisionTask& task, LocalGround& ground) {
  constexpr double near_cells = 4;  // from the river
  constexpr float least_depth = 1;  // metres
  for (const FreeStretch& stretch : free_stretches(task)) {
    // The river has sunk with the ground, but no lower than where it leaves the zone.
    const auto level = float(stretch.river.points[stretch.last].y);
    float deepest = level;
    const auto enter = [&](int cell) {
      const bool is_wet = ground.lake[cell] == no_water && ground.freedom[cell] > 0 &&
                          ground.height[cell] < std::min(level, ground.before[cell]);
      if (is_wet)
        std::tie(ground.lake[cell], deepest) =
            std::pair(level, std::min(deepest, ground.height[cell]));
      return is_wet;
    };
    for (int point = stretch.last;
         point >= stretch.first && float(stretch.river.points[point].y) == level; --point) {
      const glm::dvec2 place = on_map(stretch.river.points[point]);
      ground.lattice.for_each_in(Box{place, place}.grown(near_cells * ground.cell), [&](int col,
                                                                                        int row) {
        const int cell = ground.height.index(col, row);
        if (level > ground.sea_level && ground.height[cell] < level - least_depth && enter(cell))
          flood(ground.lattice.cols, ground.lattice.rows, {cell}, enter);
      });
    }
    if (deepest == level) continue;
    task.remark_short_reach(
        fmt::format("fills with water up to {:.0f} m, at which its river leaves the zone.",
                    task.recipe.map.floor + level),
        reach_along(task, stretch.river, stretch.last, 1, deepest));
  }
}

}  // namespace comarca
