#include "world/revise/land/river_valleys.h"

#include "noise/noise.h"
#include "terrain/base/valleys.h"
#include "terrain/erosion/slopes.h"

namespace comarca {
namespace {

std::vector<River> rivers_through(const Box& box, const std::vector<River>& all) {
  std::vector<River> some;
  std::ranges::copy_if(all, std::back_inserter(some), [&](const River& river) {
    return std::ranges::any_of(river.points,
                               [&](glm::dvec3 point) { return box.contains(on_map(point)); });
  });
  return some;
}

/// The runs of points in `box` that `rivers` have and `others` lack, each with a point before and
/// after.
std::vector<River> stretches_not_in(const std::vector<River>& others,
                                    const std::vector<River>& rivers, const Box& box) {
  std::set<std::array<double, 3>> known;
  for (const River& other : others) {
    for (const glm::dvec3 point : other.points) {
      if (box.contains(on_map(point))) known.insert({point.x, point.y, point.z});
    }
  }
  std::vector<River> stretches;
  for (const River& river : rivers) {
    const auto is_new = [&](glm::dvec3 point) {
      return box.contains(on_map(point)) && !known.contains({point.x, point.y, point.z});
    };
    const auto begin = river.points.begin();
    const auto end = river.points.end();
    for (auto first = std::find_if(begin, end, is_new); first != end;) {
      const auto after = std::find_if_not(first, end, is_new);
      keep_points(stretches.emplace_back(river), std::max(int(first - begin) - 1, 0),
                  int(std::min(after, end - 1) - begin));
      first = std::find_if(after, end, is_new);
    }
  }
  return stretches;
}

/// The least height of the ground beside rivers, or `no_water` far from them.
Grid<float> lowest_banks(const std::vector<River>& rivers, const LocalGround& ground) {
  constexpr float bank_height = 0.3F;  // metres
  constexpr float level_cells = 1.5F;  // beside the water
  constexpr float reach_cells = 10;
  constexpr float outer_grade = 0.12F;  // at which the bank then falls away, and ever more steeply
  const float reach = reach_cells * ground.cell;
  return map_grids(
      [&](const Bank& bank) {
        const float beyond = std::max(bank.distance - level_cells * ground.cell, 0.0F);
        if (bank.surface <= ground.sea_level || beyond >= 0.8F * reach) return no_water;
        return bank.surface + bank_height - outer_grade * beyond / (1 - beyond / (0.8F * reach));
      },
      nearest_banks(rivers, ground.lattice, reach));
}

}  // namespace

void cut_gorges(const RevisionTask& task, bool is_final, LocalGround& ground) {
  // Rise over run. The walls vary between the two, which gives them buttresses.
  constexpr float gentlest_wall = 0.45F;
  constexpr float steepest_wall = 1;
  constexpr double buttress_cells = 14;
  constexpr float floor_height = 0.5F;  // metres above the water
  Grid<float> floors(ground.lattice.cols, ground.lattice.rows, no_outfall);
  bool has_rivers = false;
  for (const River& river : task.terrain().rivers) {
    sweep(
        river.points, ground.lattice,
        [&](int segment) { return river.widths[segment] / 2 + 3 * ground.cell; },
        [&](int col, int row, const Projection& to) {
          const double ashore =
              std::max(to.distance - river.widths[to.segment] / 2 - ground.cell, 0.0);
          floors(col, row) =
              std::min(floors(col, row),
                       float(river.points[to.segment].y + gentlest_wall * ashore) + floor_height);
          has_rivers = true;
        });
  }
  if (!has_rivers) return;
  const Grid<float> gentle = blurred(limit_rise(floors, gentlest_wall * ground.cell), 1);
  const Grid<float> steep = blurred(limit_rise(floors, steepest_wall * ground.cell), 1);
  const Grid<float> noise =
      sample_fbm(buttress_cells * ground.cell, 3, mix(task.seed(), "gorge"), ground.lattice);
  for (int i = 0; i < floors.size(); ++i) {
    const float wall = std::min(
        floors[i], blend(gentle[i], steep[i], is_final ? 1 : saturate(0.4F + 1.4F * noise[i])));
    ground.height[i] = std::min(ground.height[i], std::max(ground.before[i], wall));
  }
}

RiverSnapshot::RiverSnapshot(const RevisionTask& task)
    : rivers_(rivers_through(task.zone().lattice().box(), task.terrain().rivers)) {}

std::vector<River> RiverSnapshot::new_stretches(const RevisionTask& task) const {
  return stretches_not_in(rivers_, task.terrain().rivers, task.zone().lattice().box());
}

std::vector<River> RiverSnapshot::lost_stretches(const RevisionTask& task) const {
  return stretches_not_in(task.terrain().rivers, rivers_, task.zone().lattice().box());
}

void fit_banks(const RevisionTask& task, const std::vector<River>& changed, LocalGround& ground) {
  for (const River& stretch : changed) open_valley(stretch.points, stretch.widths.back(), ground);
  const Grid<float> beside_all = lowest_banks(task.terrain().rivers, ground);
  const Grid<float> beside_changed = lowest_banks(changed, ground);
  for (int i = 0; i < beside_all.size(); ++i) {
    const float lowest = std::min(beside_all[i], std::max(ground.before[i], beside_changed[i]));
    if (ground.height[i] < lowest && ground.water_over(i) == no_water) ground.set(i, lowest);
  }
}

}  // namespace comarca
