// Stream-power incision, solved implicitly along the drainage (Braun and Willett 2013) on ever
// finer grids (Schott et al. 2024). What is cut away is given back as a blurred uplift, so valleys
// deepen and ridges rise while the base land's large forms stay. The constants were tuned by eye
// against SRTM hillshades, on maps 3 to 8 km wide. Version 1 worlds depend on every one of them.
#include "retired/incision.h"

#include <memory>

#include "core/base/parallel.h"
#include "noise/noise.h"
#include "retired/deposition.h"
#include "retired/passes.h"
#include "terrain/erosion/levels.h"
#include "terrain/hydrology/basins.h"
#include "terrain/hydrology/river_floors.h"

namespace comarca {
namespace {

constexpr int coarse_steps = 20;  // on each level down to a preview's
constexpr int fine_steps = 12;
constexpr float coarse_power = 0.18F;  // stream power in a step, at full strength
constexpr float fine_power = 0.075F;
constexpr float least_grade = 0.002F;  // rise over run, along every flow path
// Of the relief. Rivers cut this far below the sea, which drowns their mouths.
constexpr float inlet_depth = 0.012F;
constexpr float summit_zone = 0.68F;       // of the relief: higher ground is compressed
constexpr float greatest_height = 1.001F;  // of the relief

/// The simulation on one level of the multigrid. It starts from the result of the coarser level.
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
        floors_(task.planned, lattice) {
    lay_soil();
    fill_pits(height_, task.sea_level - inlet_depth * task.relief);
  }

  /// Advances one time step: flow routing, uplift (planned every second step), incision and creep.
  void step(int index, float power) {
    drain(height_, outlets_, flow_bias_, drainage_);
    if (index % 2 == 0) plan_uplift();
    cut_channels(power);
    creep();
  }

  /// The finer levels cut less than the uplift gives back, so they leave the land a little higher.
  /// A preview skips those levels, and adds that height here to match the full world.
  void add_skipped_uplift() {
    const auto share = float(2 * square(1 - task_.domain.grid.spacing / lattice_.spacing));
    height_ = map_grids([&](float height, float uplift,
                            bool outlet) { return outlet ? height : height + share * uplift; },
                        height_, uplift_, outlets_);
  }

  std::vector<Basin> basins() const { return site_basins({lattice_, height_}, drainage_, task_); }

  /// Adds valley floors, sediment and lake basins, and returns the result. The level is then spent.
  ErodedHeights finish(const std::vector<Basin>& basins) {
    ErodedHeights land{{lattice_, std::move(height_)}, {lattice_}};
    floors_.set_drainage_area(drainage_.area);
    const Grid<float> floors = widen_floors(land.height, drainage_, task_);
    fill_pits(land.height.values, task_.sea_level);
    drain(land.height.values, outlets_, flow_bias_, drainage_);
    const Grid<float> rock = land.height.values;
    land.fields.publish(FieldId::sediment,
                        map_grids([](float a, float b) { return std::max(a, b); }, floors,
                                  settle_sediment(land.height, drainage_, task_)));
    if (task_.planned.lakes == Lakes::planned || !task_.planned.rivers.empty()) {
      clear_floors(land.height.values, rock);
    }
    sink_basins(land.height, basins, task_);
    return land;
  }

 private:
  /// Finds the outlets, and fills the depressions that cannot drain to them.
  void fill_pits(Grid<float>& height, float sea_level) {
    outlets_ = floors_.pin_outlets(height, sea_level);
    fill_to_drain(height, outlets_, flow_bias_, least_grade * cell_);
  }

  /// Removes the sediment near planned rivers, which would otherwise run in trenches.
  void clear_floors(Grid<float>& height, const Grid<float>& rock) {
    constexpr double reach = 0.2;  // valley sizes
    constexpr float gain = 5;      // where a fifth of the ground around is floor, all is cleared
    Grid<float> near(lattice_.cols, lattice_.rows);
    floors_.set_drainage_area(near);
    for (float& cell : near) cell = cell > 0 ? 1 : 0;
    near = blurred(near, std::clamp(int(reach * task_.params.valley_size / cell_), 1, 64));
    height = map_grids([](float covered, float bare,
                          float share) { return blend(covered, bare, saturate(gain * share)); },
                       height, rock, near);
    fill_pits(height, task_.sea_level);
  }

  /// The coarser level's heights, upsampled and warped so that channels do not follow that level's
  /// grid, plus bumps and the detail of the base land that only this level resolves.
  Grid<float> inherited(const Level& previous) const {
    constexpr float bend_cells = 2;
    constexpr double bend_wavelength = 6.5;  // cells
    constexpr float bump_wavelength = 3;     // cells
    constexpr float bump_height = 0.3F;      // of the drop over one cell
    constexpr float full_strength = 0.3F;    // weaker erosion bends and roughens less
    constexpr float detail_worn_away = 0.5F;
    const auto refined = [&](const Grid<float>& grid) {
      return resample(grid, previous.lattice_, lattice_, Filter::cubic);
    };
    const Grid<float> land = refined(previous.height_);
    const Grid<float> coarse_base = refined(previous.base_);
    const Grid<float> east = sample_fbm(bend_wavelength * cell_, 2, mix(seed_, "east"), lattice_);
    const Grid<float> south = sample_fbm(bend_wavelength * cell_, 2, mix(seed_, "south"), lattice_);
    const Grid<float> bumps = sample_fbm(bump_wavelength * cell_, 1, mix(seed_, "bumps"), lattice_);
    const float effect = smoothstep(0.0F, full_strength, float(task_.params.strength));
    return make_grid(lattice_.cols, lattice_.rows, [&](int col, int row) {
      const glm::dvec2 bend(glm::vec2(east(col, row), south(col, row)) * bend_cells * effect);
      const float drop = glm::length(gradient_at(land, col, row, 1));
      return bilinear(land, glm::dvec2(col, row) + bend) +
             bump_height * effect * drop * bumps(col, row) +
             (1 - detail_worn_away * effect) * (base_(col, row) - coarse_base(col, row));
    });
  }

  /// Sets each cell's stable slope and creep rate. Lowlands have deep soil, which creeps fast and
  /// holds only gentle slopes.
  void lay_soil() {
    constexpr float upland_height = 0.35F;  // of the relief above the sea: soil gives way to rock
    // the stable slope of rock, relative to the talus slope
    constexpr float stable_of_talus = 0.62F;
    constexpr float softening = 1.4F;  // how much of the stable slope deep soil takes away
    constexpr float softest = 0.25F;
    // A creep rate is the fraction of the difference from its neighbours that a cell loses in a
    // step.
    constexpr float lowland_creep = 1.6F;
    constexpr float fastest_creep = 0.9F;
    constexpr float rock_creep = 0.02F;
    constexpr float upland_creep = 0.7F;
    const auto soil = float(task_.params.soil);
    const float sea = std::max(task_.sea_level, 0.0F);
    const auto upland = [&](float base) {
      return saturate((base - sea) / (upland_height * task_.relief));
    };
    const float gentlest = std::max(1 - softening * soil, softest);
    stable_drop_ = map_grids(
        [&](float base) { return stable_of_talus * talus_ * blend(gentlest, 1.0F, upland(base)); },
        base_);
    creep_rate_ = map_grids(
        [&](float base) {
          return blend(std::min(lowland_creep * soil, fastest_creep),
                       rock_creep + upland_creep * soil * soil * soil, upland(base));
        },
        base_);
  }

  /// Sets the uplift to a fraction of the blurred deficit of the heights below the base land. Under
  /// hard strata the uplift is weak and stops at the base land's surface, which leaves plateaus
  /// between the valleys.
  void plan_uplift() {
    constexpr double reach = 0.7;       // valley sizes
    constexpr float usual_gain = 0.4F;  // of the deficit that is restored in a step
    constexpr float plateau_gain = 0.07F;
    constexpr float first_caprock = 0.4F;  // the strata slider's range over which plateaus appear
    constexpr float full_caprock = 0.9F;
    uplift_ = regional_mean(map_grids(std::minus<>(), base_, height_), lattice_,
                            reach * task_.params.valley_size);
    const float capped = smoothstep(first_caprock, full_caprock, float(task_.params.strata));
    const float gain = blend(usual_gain, plateau_gain, capped);
    const float headroom = square(1 - capped) * task_.relief;
    parallel_cells(lattice_.cols, lattice_.rows, [&](int col, int row) {
      const float room = std::max(base_(col, row) + headroom - height_(col, row), 0.0F);
      uplift_(col, row) = std::min(gain * uplift_(col, row), 0.5F * room);
    });
  }

  /// The implicit stream-power step: working upstream, lowers each cell toward its receiver. A
  /// slope steeper than is stable fails only in part, so that side valleys still show in it.
  void cut_channels(float power) {
    constexpr float failing_share = 0.42F;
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
      height_[cell] = below + std::max(drop - failing_share * excess, least);
    }
  }

  /// Hillslope diffusion: soil creeps downhill, and scree slumps toward the talus angle. Channels
  /// carry off most of what reaches them, and no cell sinks below its lowest neighbour.
  void creep() {
    constexpr float slump = 0.02F;        // of the drop beyond the talus angle, in a step
    constexpr float edge_weight = 0.17F;  // of a neighbour that shares an edge
    constexpr float corner_weight = 0.08F;
    constexpr float corner_distance = 1.414F;  // cells
    constexpr float flushing = 0.015F;    // how much each cell of drainage area reduces deposition
    constexpr float deepest_fall = 0.9F;  // of the drop to the lowest neighbour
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
          const float limit = k < 4 ? talus : talus * corner_distance;
          const float beyond = rise - std::min(std::max(rise, -limit), limit);
          change += rise * rate[cell] * (k < 4 ? edge_weight : corner_weight) + slump * beyond;
          fall = std::min(fall, rise);
        }
        crept[cell] =
            std::max(std::min(change, change / (1 + flushing * area[cell])), deepest_fall * fall);
      }
    });
    parallel_cells(lattice_.cols, lattice_.rows, [&](int col, int row) {
      height_(col, row) += outlets_(col, row) == 0 ? scratch_(col, row) : 0;
    });
  }

  const ErosionTask& task_;
  Lattice lattice_;
  Seed seed_;
  float cell_;        ///< metres
  float talus_;       ///< metres of drop in one cell at the talus angle
  Field passes_;      ///< how far the base land is lowered to cut passes
  Grid<float> base_;  ///< with the passes cut
  Grid<float> height_;
  Grid<float> scratch_;
  Grid<std::uint32_t> flow_bias_;
  RiverFloors floors_;
  Mask outlets_;
  Grid<float> stable_drop_;  ///< metres in one cell
  Grid<float> creep_rate_;
  Grid<float> uplift_;  ///< metres in one step
  Drainage drainage_;
};

}  // namespace

ErodedHeights incise(const ErosionParams& params, Seed seed, float relief, float sea_level,
                     const Domain& domain, const BaseLand& base, const Waterways& planned,
                     Job& job) {
  const ErosionTask task{params, seed, relief, sea_level, domain, base, planned};
  const double draft_spacing = draft_lattice(domain.grid).spacing;
  std::unique_ptr<Level> level;
  std::vector<Basin> basins = task.planned.basins;
  for (const Lattice& lattice : plan_levels(domain)) {
    level = std::make_unique<Level>(task, lattice, level.get());
    const bool coarse = lattice.spacing >= draft_spacing;
    const int steps = coarse ? coarse_steps : fine_steps;
    for (int i = 0; i < steps; ++i) {
      job.report("Eroding", share_done(domain, lattice, float(i) / float(steps)));
      level->step(i, float(task.params.strength) * (coarse ? coarse_power : fine_power));
    }
    // Basins are sited at the preview's resolution, so that a preview has the same lakes.
    if (lattice.spacing == draft_spacing && task.planned.lakes == Lakes::free) {
      basins = level->basins();
    }
  }
  if (domain.spacing > domain.grid.spacing) level->add_skipped_uplift();
  ErodedHeights land = level->finish(basins);
  fit_under(land.height.values, std::max(task.sea_level, summit_zone * task.relief),
            greatest_height * task.relief);
  return land;
}

}  // namespace comarca
