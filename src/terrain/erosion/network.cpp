// Streams grow on ever finer grids (Schott et al. 2024), in a model landscape whose dimensions are
// all fractions of the relief and of the map's width.
#include "terrain/erosion/network.h"

#include "noise/noise.h"
#include "terrain/erosion/levels.h"
#include "terrain/erosion/slopes.h"
#include "terrain/hydrology/river_floors.h"

namespace comarca {
namespace {

constexpr float filled_grade = 0.002F;  // reliefs per map width, across filled depressions

/// All that a level needs and that does not depend on the coarser ones.
struct LevelInputs {
  Seed seed;
  Grid<float> base;
  Grid<std::uint32_t> flow_bias;
  // Noise that warps and roughens the coarser level.
  Grid<float> east;
  Grid<float> south;
  Grid<float> bumps;
};

LevelInputs prepare_level(const NetworkRules& rules, Seed seed, const BaseLand& base,
                          const Waterways& planned, const Lattice& lattice) {
  constexpr double bump_wavelength = 8;  // cells
  seed = mix(mix(seed, "network"), std::bit_cast<Hash>(lattice.spacing));
  const auto noise = [&](double cells, const char* name) {
    return sample_noise({.scale = cells * lattice.spacing, .octaves = 2}, mix(seed, name), lattice);
  };
  return {seed,
          planned_base(base, planned, lattice),
          make_flow_bias(lattice, seed),
          noise(rules.bend_wavelength, "east"),
          noise(rules.bend_wavelength, "south"),
          noise(bump_wavelength, "bumps")};
}

/// The coarser level's model, upsampled and warped so that channels do not follow that level's
/// grid, with bumps that gather the water on its slopes into new streams.
Grid<float> refined(const NetworkRules& rules, const NetworkLevel& coarse, const Lattice& lattice,
                    const LevelInputs& noise) {
  const Grid<float> land = resample(coarse.model, coarse.lattice, lattice, Filter::cubic);
  return make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    const glm::vec2 bend =
        glm::vec2(noise.east(col, row), noise.south(col, row)) * rules.bend_cells;
    const glm::dvec2 place = glm::dvec2(col, row) + glm::dvec2(bend);
    const glm::ivec2 near(place + 0.5);
    const float drop = glm::length(gradient_at(land, near.x, near.y, 1));
    return bilinear(land, place) + rules.bump_height * drop * noise.bumps(col, row);
  });
}

/// Lets the streams deepen their valleys and capture each other, in rock of uneven hardness.
void compete(const NetworkRules& rules, int steps, NetworkLevel& level, const Grid<float>& base,
             const Field& lowest, float relief, float side, Seed seed,
             const std::function<void()>& redrain) {
  constexpr float least_depth = 0.05F;        // of the relief
  constexpr float steepest = 12.5F;           // reliefs per map width
  constexpr float hillslope_length = 0.008F;  // map widths
  constexpr float fastest_rate = 0.7F;
  constexpr double rock_wavelength = 8;  // cells
  const auto cell = float(level.lattice.spacing) / side;
  const float hillslope = square(std::max(hillslope_length / cell, 1.0F));
  const float rate = std::min(cell / rules.response_length, fastest_rate);
  const Grid<float> hardness = map_grids(
      [&](float noise) { return square(1 + rules.rock_contrast * noise); },
      sample_fbm(rock_wavelength * level.lattice.spacing, 3, mix(seed, "hardness"), level.lattice));
  SlopeLaw law{base,
               {},
               map_grids([&](float hard) { return steepest * relief * cell * hard; }, hardness),
               {base.cols(), base.rows(), least_depth * relief},
               resample(lowest.values, lowest.lattice, level.lattice, Filter::linear)};
  for (int step = 0; step < steps; ++step) {
    law.rate = map_grids(
        [&](float area, float hard) { return rate * hard * stream_steepness(area / hillslope); },
        level.drainage.area, hardness);
    level.model = raise_slopes(law, level.drainage, std::move(level.model));
    redrain();
  }
}

}  // namespace

Grid<float> planned_base(const BaseLand& base, const Waterways& planned, const Lattice& lattice) {
  const std::optional<Field>& depth = planned.valley_depth;
  if (!depth) return base.sample(lattice);
  return map_grids(std::minus<>(), base.sample(lattice),
                   resample(depth->values, depth->lattice, lattice, Filter::smooth));
}

Network grow_network(const NetworkRules& rules, Seed seed, float relief, bool has_sea,
                     const Domain& domain, const BaseLand& base_land, const Waterways& planned,
                     Job& job) {
  const auto side = float(domain.tile_side());
  const Field lowest = lowest_valley_sides(planned, domain);
  Network network;
  const auto add_level = [&](const Lattice& lattice, LevelInputs inputs) {
    NetworkLevel level{lattice, std::move(inputs.base), {}, {}};
    Grid<float> base = level.base;
    const RiverFloors floors(planned, lattice);
    const Mask outlets = floors.pin_outlets(base, has_sea ? deep_sea * relief : no_water);
    level.model = network.empty() ? base : refined(rules, network.back(), lattice, inputs);
    const auto redrain = [&] {
      floors.pin(level.model);
      fill_to_drain(level.model, outlets, inputs.flow_bias,
                    filled_grade * relief * float(lattice.spacing) / side);
      drain(level.model, outlets, inputs.flow_bias, level.drainage);
    };
    redrain();
    // On the finest level only hillslopes would be added, and those have no streams.
    const int steps = lattice.spacing > draft_lattice(domain.grid).spacing ? rules.coarse_steps
                                                                           : rules.fine_steps;
    if (lattice.spacing > domain.grid.spacing || network.empty())
      compete(rules, steps, level, base, lowest, relief, side, inputs.seed, redrain);
    network.push_back(std::move(level));
  };
  // Flooding runs on one thread, so the others prepare the next level meanwhile.
  const std::vector<Lattice> levels = plan_levels(domain);
  LevelInputs next = prepare_level(rules, seed, base_land, planned, levels.front());
  for (std::size_t i = 0; i < levels.size(); ++i) {
    job.report("Eroding", share_done(domain, levels[i], 0) / 2);
    LevelInputs current = std::exchange(next, {});
    side_by_side([&] { add_level(levels[i], std::move(current)); },
                 [&] {
                   if (i + 1 < levels.size())
                     next = prepare_level(rules, seed, base_land, planned, levels[i + 1]);
                 });
  }
  return network;
}

}  // namespace comarca
