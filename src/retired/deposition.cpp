#include "retired/deposition.h"

namespace comarca {

namespace {

/// The side of a square as large as `area`, a drainage area in cells, in units of `valley_size`.
float stream_size(float area, const Field& height, const ErosionTask& task) {
  return std::sqrt(area) * float(height.lattice.spacing / task.params.valley_size);
}

}  // namespace

Grid<float> widen_floors(Field& height, const Drainage& drainage, const ErosionTask& task) {
  constexpr float torrent_grade = 0.16F;  // steeper streams only cut down
  const auto cell = float(height.lattice.spacing);
  constexpr float first_floor = 0.5F;        // `stream_size` at which a floor begins
  constexpr float widest_floor = 2.6F;       // `stream_size` at which a floor is widest
  constexpr double floor_reach = 0.13;       // valley sizes
  constexpr float highest_bluff = 0.22F;     // valley sizes; higher ground is not planed
  constexpr float least_freeboard = 0.002F;  // of the relief, above the sea
  constexpr float planed_share = 0.93F;      // fraction of the height above the river to remove
  constexpr float least_nearness = 1e-4F;
  constexpr float full_planing = 0.4F;  // river size times sediment at which planing is complete
  const auto sediment = float(task.params.sediment);
  const Grid<float> rivers = map_grids(
      [&](float area, int receiver, float here) {
        const float grade = (here - height.values[receiver]) / cell;
        return smoothstep(first_floor, widest_floor, stream_size(area, height, task)) *
               smoothstep(torrent_grade, 0.0F, grade);
      },
      drainage.area, drainage.receiver, height.values);
  const int radius = std::clamp(round_to_int(floor_reach * task.params.valley_size / cell), 1, 64);
  const Grid<float> nearness = blurred(rivers, radius);
  const Grid<float> levels = blurred(map_grids(std::multiplies<>(), rivers, height.values), radius);
  return make_grid(rivers.cols(), rivers.rows(), [&](int col, int row) {
    float& here = height.values(col, row);
    const float near = nearness(col, row);
    if (near < least_nearness) return 0.0F;
    const float level =
        std::max(levels(col, row) / near, task.sea_level + least_freeboard * task.relief);
    const float floor =
        smoothstep(0.0F, full_planing, near * float(2 * radius + 1) * sediment) *
        smoothstep(highest_bluff * float(task.params.valley_size), 0.0F, here - level);
    here = std::min(here, blend(here, level, planed_share * floor));
    return floor * floor;
  });
}

Grid<float> settle_sediment(Field& height, const Drainage& drainage, const ErosionTask& task) {
  // The most that the fill thickens per metre upstream. Any faster, it ends in a step at the coast.
  constexpr float thickening = 0.03F;
  const auto cell = float(height.lattice.spacing);
  constexpr float deepest_fill = 0.016F;  // of the relief
  constexpr float river_fan_grade = 0.003F;
  constexpr float rill_fan_grade = 0.07F;  // added for the smallest streams
  constexpr float first_fill = 0.1F;       // `stream_size` at which the fill begins
  constexpr float full_fill = 1.2F;        // `stream_size` at which the fill is deepest
  constexpr int fan_falloff = 25;          // how fast fans flatten with `stream_size`
  constexpr float full_cover = 0.2F;       // depth that hides the rock, in cell widths
  const float deepest = deepest_fill * task.relief * float(task.params.sediment);
  const Grid<float>& rock = height.values;
  Grid<float> surface = rock;
  for (auto i = std::ssize(drainage.order) - 1; i >= 0; --i) {
    const int here = drainage.order[i];
    const int below = drainage.receiver[here];
    const float size = stream_size(drainage.area[here], height, task);
    const float run = drainage.run[here] * cell;
    const float fill_below = surface[below] - rock[below];
    const float fill =
        std::min(deepest * smoothstep(first_fill, full_fill, size), fill_below + thickening * run);
    const float fan =
        surface[below] + (river_fan_grade + rill_fan_grade / (1 + fan_falloff * size)) * run;
    surface[here] = std::max(rock[here] + fill, surface[below] > rock[here] ? fan : 0);
  }
  Grid<float> cover =
      map_grids([&](float depth) { return smoothstep(0.0F, full_cover * cell, depth); },
                blurred(map_grids(std::minus<>(), surface, rock), 1));
  height.values = map_grids(blend<float, float>, surface, blurred(surface, 1), cover);
  return cover;
}

std::vector<Basin> site_basins(const Field& height, const Drainage& drainage,
                               const ErosionTask& task) {
  const Lattice& lattice = height.lattice;
  constexpr double usual_radius = 0.55;    // valley sizes
  constexpr double least_catchment = 1.8;  // side of the drainage area, in radii
  constexpr double land_per_basin = 36;    // square radii, with `params.basins` at 1
  constexpr double most_basins = 40;
  constexpr float least_headroom = 0.5F;  // depths that a site must lie above the sea
  constexpr int most_steps = 64;          // cells followed downstream to measure the fall
  constexpr float greatest_fall = 0.6F;   // depths, over one radius downstream
  constexpr float score_jitter = 0.3F;
  constexpr int least_separation = 3;       // radii
  constexpr float usable_headroom = 0.85F;  // keeps a basin's bed above the sea
  const double radius = usual_radius * task.params.valley_size;
  const float depth = basin_depth * task.relief;
  const float lowest = std::max(task.sea_level, 0.0F);
  const Box inside = task.domain.solved.grown(-radius);

  std::vector<std::pair<float, int>> sites;
  for (const int cell : drainage.order) {
    const double size = std::sqrt(drainage.area[cell]) * lattice.spacing;
    if (size < least_catchment * radius || height.values[cell] < lowest + least_headroom * depth)
      continue;
    int downstream = cell;
    for (int i = 0; i * lattice.spacing < radius && i < most_steps; ++i) {
      downstream = drainage.receiver[downstream];
    }
    const float fall = height.values[cell] - height.values[downstream];
    if (fall < greatest_fall * depth && drainage.receiver[downstream] != downstream) {
      sites.emplace_back(fall / depth + unit(mix(task.seed, cell)) * score_jitter, cell);
    }
  }
  std::ranges::sort(sites);

  const glm::dvec2 extent = task.domain.solved.size() / radius;
  const double wanted =
      task.params.basins * std::min(extent.x * extent.y / land_per_basin, most_basins);
  std::vector<Basin> basins;
  for (const auto& [score, cell] : sites) {
    if (double(basins.size()) >= wanted) break;
    const glm::dvec2 centre = lattice.at_index(cell);
    const auto crowds = [&](const Basin& other) {
      return glm::distance(other.centre, centre) < least_separation * radius;
    };
    if (!inside.contains(centre) || std::ranges::any_of(basins, crowds)) continue;
    const float headroom = height.values[cell] - lowest;
    basins.push_back({centre, radius * Random(mix(task.seed, cell)).between(0.8, 1.25),
                      std::min(depth, usable_headroom * headroom)});
  }
  return basins;
}

}  // namespace comarca
