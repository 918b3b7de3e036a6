// Stream-power incision, solved implicitly along the drainage (Braun and Willett 2013) on ever
// finer grids (Schott et al. 2024). What is cut away is given back as a blurred uplift, so valleys
// deepen and ridges rise while the base land's large forms stay. The constants were tuned by eye
// against SRTM hillshades, on maps 3 to 8 km wide.
#include "erosion/erosion.h"

#include <memory>

#include "core/parallel.h"
#include "erosion/deposition.h"
#include "erosion/drainage.h"
#include "noise/noise.h"

namespace comarca {
namespace {

constexpr int coarsest_cells = 48;
constexpr int draft_cells = 160;
constexpr int coarse_steps = 20;
constexpr int fine_steps = 12;
constexpr float least_grade = 0.002F;
constexpr float inlet_depth = 0.012F;  // of the relief: rivers cut below the sea, which drowns them
constexpr float upland_height = 0.35F;  // of the relief above the sea: soil gives way to rock

int cells_across(const Lattice& lattice) { return std::max(lattice.cols, lattice.rows) - 1; }

/// Every second sample, reaching at least as far.
Lattice coarser(const Lattice& fine) {
  return {fine.spacing * 2, fine.cols / 2 + 1, fine.rows / 2 + 1, fine.first_col / 2,
          fine.first_row / 2};
}

/// The lattices from coarse to fine. Each has a margin that takes the artefacts of the rim, where
/// water leaves at a fixed height, and that is never shown.
std::vector<Lattice> plan_levels(const ErosionTask& task) {
  std::vector<Lattice> levels{task.lattice};
  while (cells_across(levels.front()) > coarsest_cells) {
    levels.insert(levels.begin(), coarser(levels.front()));
  }
  int margin = 2;
  for (Lattice& level : levels) {
    level =
        (task.trunks != nullptr ? lattice_around(task.window, level.spacing) : level).grown(margin);
    margin = std::min(margin * 2, 12);
  }
  return levels;
}

/// The mean of each `block` x `block` square of the world's cells, and where those squares lie, in
/// cells of the grid.
Field block_means(const Grid<float>& grid, const Lattice& lattice, int block) {
  const glm::ivec2 skip((lattice.first_col % block + block) % block,
                        (lattice.first_row % block + block) % block);
  const glm::ivec2 size(grid.cols(), grid.rows());
  const glm::ivec2 count = (size + skip + block - 1) / block;
  const Lattice blocks{
      double(block), count.x, count.y, 0, 0, 0.5 - (glm::dvec2(skip) + 0.5) / double(block)};
  return {blocks, make_grid(count.x, count.y, [&](int col, int row) {
            const glm::ivec2 first = glm::max(glm::ivec2(col, row) * block - skip, 0);
            const glm::ivec2 end = glm::min(glm::ivec2(col + 1, row + 1) * block - skip, size);
            float sum = 0;
            for (int r = first.y; r < end.y; ++r) {
              for (int c = first.x; c < end.x; ++c) sum += grid(c, r);
            }
            return sum / float((end.x - first.x) * (end.y - first.y));
          })};
}

/// How far to lower the base so that its closed basins drain through passes. Otherwise each would
/// silt up to its brim, as a plain without valleys.
Field cut_passes(const ErosionTask& task, const Lattice& lattice, Hash seed) {
  Grid<float> base = task.base(lattice);
  const Floors floors(task.trunks, lattice);
  floors.pin(base);
  Mask outlets = find_outlets(base, task.sea_level);
  floors.mark(outlets, base);
  const Grid<std::uint32_t> flow_bias = make_flow_bias(lattice, seed);
  const auto cell = float(lattice.spacing);
  Grid<float> filled = base;
  fill_to_drain(filled, outlets, flow_bias, least_grade * cell);
  Drainage drainage;
  drain(filled, outlets, flow_bias, drainage);

  const float silt = 1 - 0.9F * smoothstep(0.0F, 0.4F, float(task.params.strength));
  Grid<float> bed =
      map_grids([&](float low, float brim) { return blend(low, brim, silt); }, base, filled);
  const float lowest = std::max(task.sea_level, 0.02F * task.relief);
  for (const int from : drainage.order) {
    float& below = bed[drainage.receiver[from]];
    below = std::min(below, std::max(bed[from] - 0.004F * cell, lowest));
  }
  Grid<float> cut(lattice.cols, lattice.rows);
  const double flank = 0.55 * grade_of(task.params.talus_angle);
  for (int i = 0; i < bed.size(); ++i) {
    if (bed[i] >= base[i]) continue;
    const glm::dvec2 place = lattice.at(i % lattice.cols, i / lattice.cols);
    lattice.for_each_in(Box{place, place}.grown(8 * lattice.spacing), [&](int col, int row) {
      const double away = glm::distance(lattice.at(col, row), place);
      const double excess = std::min<double>(
          base(col, row) - bed[i] - flank * std::max(away - cell, 0.0), base[i] - bed[i]);
      cut(col, row) = std::max(cut(col, row), float(excess * smoothstep(8.0, 4.0, away / cell)));
    });
  }
  return {lattice, std::move(cut)};
}

/// One grid of the simulation.
class Level {
 public:
  Level(const ErosionTask& task, const Lattice& lattice, const Level* previous)
      : task_(task),
        lattice_(lattice),
        seed_(mix(mix(task.seed, "erosion"), std::bit_cast<Hash>(lattice.spacing))),
        cell_(float(lattice.spacing)),
        talus_(grade_of(task.params.talus_angle) * cell_),
        passes_(previous != nullptr ? previous->passes_ : cut_passes(task, lattice, seed_)),
        base_(map_grids(std::minus<>(), task.base(lattice),
                        resample(passes_.values, passes_.lattice, lattice, Filter::smooth))),
        height_(previous != nullptr ? inherited(*previous) : base_),
        scratch_(base_),
        flow_bias_(make_flow_bias(lattice, seed_)),
        floors_(task.trunks, lattice) {
    weather();
    make_drain(height_, task.sea_level - inlet_depth * task.relief);
  }

  void step(int index, float power) {
    drain(height_, outlets_, flow_bias_, drainage_);
    if (index % 2 == 0) plan_uplift();
    incise(power);
    creep();
  }

  /// Finer levels cut less, so under them the land regains height. A draft takes that at once.
  void anticipate() {
    const auto share = float(2 * square(1 - task_.lattice.spacing / lattice_.spacing));
    height_ = map_grids([&](float height, float uplift,
                            bool outlet) { return outlet ? height : height + share * uplift; },
                        height_, uplift_, outlets_);
  }

  std::vector<Basin> basins() const { return site_basins({lattice_, height_}, drainage_, task_); }

  Land finish(const std::vector<Basin>& basins) {
    Land land{{lattice_, std::move(height_)}, {}};
    floors_.water(drainage_.area);
    const Grid<float> floors = widen_floors(land.height, drainage_, task_);
    make_drain(land.height.values, task_.sea_level);
    drain(land.height.values, outlets_, flow_bias_, drainage_);
    const Grid<float> rock = land.height.values;
    land.sediment = map_grids([](float a, float b) { return std::max(a, b); }, floors,
                              settle_sediment(land.height, drainage_, task_));
    if (task_.trunks != nullptr) sweep_floors(land.height.values, rock);
    sink_basins(land.height, basins, task_);
    return land;
  }

 private:
  /// Finds the outlets, and fills what cannot drain to them.
  void make_drain(Grid<float>& height, float sea_level) {
    floors_.pin(height);
    outlets_ = find_outlets(height, sea_level);
    floors_.mark(outlets_, height);
    fill_to_drain(height, outlets_, flow_bias_, least_grade * cell_);
  }

  /// A trunk carries off the sediment that settles near it, or it would run in a trench.
  void sweep_floors(Grid<float>& height, const Grid<float>& rock) {
    Grid<float> near(lattice_.cols, lattice_.rows);
    floors_.water(near);
    for (float& cell : near) cell = cell > 0 ? 1 : 0;
    near = blurred(near, std::clamp(int(0.2 * task_.params.valley_size / cell_), 1, 64));
    height = map_grids([](float covered, float bare,
                          float share) { return blend(covered, bare, saturate(5 * share)); },
                       height, rock, near);
    make_drain(height, task_.sea_level);
  }

  /// The coarser level's land, bent so that its channels leave that level's grid, and roughened
  /// by what the base has at this level alone.
  Grid<float> inherited(const Level& previous) const {
    constexpr float sway = 2;  // cells
    const auto refined = [&](const Grid<float>& grid) {
      return resample(grid, previous.lattice_, lattice_, Filter::cubic);
    };
    const Grid<float> land = refined(previous.height_);
    const Grid<float> coarse_base = refined(previous.base_);
    const Grid<float> east = sample_fbm(6.5 * cell_, 2, mix(seed_, "east"), lattice_);
    const Grid<float> south = sample_fbm(6.5 * cell_, 2, mix(seed_, "south"), lattice_);
    const Grid<float> bumps = sample_fbm(3 * cell_, 1, mix(seed_, "bumps"), lattice_);
    const float vigour = smoothstep(0.0F, 0.3F, float(task_.params.strength));
    return make_grid(lattice_.cols, lattice_.rows, [&](int col, int row) {
      const glm::dvec2 bend(glm::vec2(east(col, row), south(col, row)) * sway * vigour);
      const float slope = glm::length(gradient_at(land, col, row, 1));
      return bilinear(land, glm::dvec2(col, row) + bend) + 0.3F * vigour * slope * bumps(col, row) +
             (1 - 0.5F * vigour) * (base_(col, row) - coarse_base(col, row));
    });
  }

  /// Lowlands have deep soil, which creeps fast and holds only gentle slopes.
  void weather() {
    const auto soil = float(task_.params.soil);
    const float sea = std::max(task_.sea_level, 0.0F);
    const auto upland = [&](float base) {
      return saturate((base - sea) / (upland_height * task_.relief));
    };
    const float gentlest = std::max(1 - 1.4F * soil, 0.25F);
    stable_drop_ = map_grids(
        [&](float base) { return 0.62F * talus_ * blend(gentlest, 1.0F, upland(base)); }, base_);
    creep_rate_ = map_grids(
        [&](float base) {
          return blend(std::min(1.6F * soil, 0.9F), 0.02F + 0.7F * soil * soil * soil,
                       upland(base));
        },
        base_);
  }

  /// The uplift is the blurred height that the land lacks. Under hard strata it is weak and stops
  /// at the base's surface, which leaves plateaus between the valleys.
  void plan_uplift() {
    const double reach = 0.7 * task_.params.valley_size / lattice_.spacing;  // cells
    const int block = std::clamp(int(reach / 2), 1, 64);
    Field lack = block_means(map_grids(std::minus<>(), base_, height_), lattice_, block);
    lack.values = blurred(lack.values, std::clamp(round_to_int(reach / block), 1, 8));
    uplift_ =
        resample(lack.values, lack.lattice, {1, lattice_.cols, lattice_.rows}, Filter::linear);

    const float capped = smoothstep(0.4F, 0.9F, float(task_.params.strata));
    const float gain = blend(0.4F, 0.07F, capped);
    const float headroom = square(1 - capped) * task_.relief;
    parallel_cells(lattice_.cols, lattice_.rows, [&](int col, int row) {
      const float room = std::max(base_(col, row) + headroom - height_(col, row), 0.0F);
      uplift_(col, row) = std::min(gain * uplift_(col, row), 0.5F * room);
    });
  }

  /// Lowers each cell toward its receiver, which is already lowered: the implicit step. A slope
  /// steeper than is stable gives way only in part, so that side valleys still show in it.
  void incise(float power) {
    constexpr float failure = 0.42F;
    Grid<float>& kept = scratch_;
    parallel_cells(lattice_.cols, lattice_.rows, [&](int col, int row) {
      const float run = drainage_.run(col, row);
      kept(col, row) = run / (run + power * std::sqrt(drainage_.area(col, row)));
    });
    const float least = least_grade * cell_;
    for (auto i = std::ssize(drainage_.order) - 1; i >= 0; --i) {
      const int cell = drainage_.order[i];
      const float below = height_[drainage_.receiver[cell]];
      const float drop = (height_[cell] + uplift_[cell] - below) * kept[cell];
      const float excess = std::max(drop - stable_drop_[cell] * drainage_.run[cell], 0.0F);
      height_[cell] = below + std::max(drop - failure * excess, least);
    }
  }

  /// Soil creeps downhill and scree slumps toward the talus angle. Channels carry off most of
  /// what reaches them, and no cell sinks below its lowest neighbour.
  void creep() {
    constexpr float slump = 0.02F;
    const std::array<int, 8> steps = neighbour_steps(lattice_.cols);
    const float talus = talus_;
    parallel_blocks(lattice_.rows, rows_per_block, [&](int begin, int end) {
      const int first = std::max(begin * lattice_.cols, lattice_.cols + 1);
      const int last = std::min(end * lattice_.cols, height_.size() - lattice_.cols - 1);
      const float* height = height_.data();
      const float* rate = creep_rate_.data();
      const float* area = drainage_.area.data();
      float* __restrict crept = scratch_.data();
      for (int cell = first; cell < last; ++cell) {
        float change = 0;
        float fall = 0;
        for (int k = 0; k < 8; ++k) {
          const float rise = height[cell + steps[k]] - height[cell];
          const float limit = k < 4 ? talus : talus * 1.414F;
          const float beyond = rise - std::min(std::max(rise, -limit), limit);
          change += rise * rate[cell] * (k < 4 ? 0.17F : 0.08F) + slump * beyond;
          fall = std::min(fall, rise);
        }
        crept[cell] = std::max(std::min(change, change / (1 + 0.015F * area[cell])), 0.9F * fall);
      }
    });
    parallel_cells(lattice_.cols, lattice_.rows, [&](int col, int row) {
      height_(col, row) += outlets_(col, row) == 0 ? scratch_(col, row) : 0;
    });
  }

  const ErosionTask& task_;
  Lattice lattice_;
  Hash seed_;
  float cell_;
  float talus_;  ///< metres of drop in one cell
  Field passes_;
  Grid<float> base_;  ///< with the passes cut
  Grid<float> height_;
  Grid<float> scratch_;
  Grid<std::uint32_t> flow_bias_;
  Floors floors_;
  Mask outlets_;
  Grid<float> stable_drop_;
  Grid<float> creep_rate_;
  Grid<float> uplift_;
  Drainage drainage_;
};

/// Ridges may have risen past the relief. Presses back what stands above `knee`, the more the
/// higher, so that no top is flattened and none reaches the ceiling.
void fit_under(Grid<float>& height, float knee, float ceiling) {
  for (float& h : height) {
    const float over = (h - knee) / (ceiling - knee);
    if (over > 0) h = knee + (h - knee) / std::sqrt(1 + over * over);
  }
}

}  // namespace

Params describe(ErosionParams& p) {
  using enum Rank;
  return {
      {"enabled", "Erode", &p.enabled, "Off, heights come straight from the noise.", main},
      {"strength", "Strength", &p.strength, "How deeply running water cuts.", main, within(0, 1)},
      {"valley_size", "Valley size", &p.valley_size,
       "Forms smaller than this are water's work; larger ones stay as the noise made them.", main,
       within(1, 1e5), "m", slider(50, 2000)},
      {"talus_angle", "Talus angle", &p.talus_angle, "The steepest slope that loose rock holds.",
       main, within(5, 80), "degrees", slider(15, 60)},
      {"sediment", "Sediment", &p.sediment, "How much settles as flat valley floors and fans.",
       main, within(0, 1)},
      {"soil", "Soil", &p.soil, "Deep soil rounds the hills, the low ones first.", more,
       within(0, 1)},
      {"strata", "Rock strata", &p.strata,
       "Hard beds of rock stand out as cliffs and benches and, near 1, as plateaus.", more,
       within(0, 1)},
      {"detail", "Fine detail", &p.detail, "Gullies finer than the simulation's grid.", more,
       within(0, 1)},
      {"basins", "Basins", &p.basins, "Hollows scooped into valley floors, where lakes can lie.",
       more, within(0, 1)},
  };
}

Lattice draft_lattice(const Lattice& lattice) {
  return cells_across(lattice) > draft_cells ? draft_lattice(coarser(lattice)) : lattice;
}

Land erode(const ErosionTask& task, Job& job) {
  const double draft_spacing = draft_lattice(task.lattice).spacing;
  std::unique_ptr<Level> level;
  std::vector<Basin> basins;
  for (const Lattice& lattice : plan_levels(task)) {
    level = std::make_unique<Level>(task, lattice, level.get());
    const bool coarse = lattice.spacing >= draft_spacing;
    const int steps = coarse ? coarse_steps : fine_steps;
    const auto share_of_work = float(square(task.spacing / lattice.spacing));
    for (int i = 0; i < steps; ++i) {
      job.report("Eroding", share_of_work * blend(0.25F, 1.0F, float(i) / float(steps)));
      level->step(i, float(task.params.strength) * (coarse ? 0.18F : 0.075F));
    }
    // Basins are sited on the draft's level, so that a draft has the same lakes.
    if (lattice.spacing == draft_spacing && task.trunks == nullptr) basins = level->basins();
    if (lattice.spacing <= task.spacing) break;
  }
  if (task.spacing > task.lattice.spacing) level->anticipate();
  Land land = level->finish(task.trunks != nullptr ? task.trunks->basins : basins);
  fit_under(land.height.values, std::max(task.sea_level, 0.68F * task.relief),
            1.001F * task.relief);
  return land;
}

}  // namespace comarca
