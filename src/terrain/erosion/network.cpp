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

/// The coarser level's model, upsampled and warped so that channels do not follow that level's
/// grid, with bumps that gather the water on its slopes into new streams.
Grid<float> refined(const NetworkRules& rules, const NetworkLevel& coarse, const Lattice& lattice,
                    Seed seed) {
  constexpr double bump_wavelength = 8;  // cells
  const auto noise = [&](double cells, const char* name) {
    return sample_noise({.scale = cells * lattice.spacing, .octaves = 2}, mix(seed, name), lattice);
  };
  const Grid<float> land = resample(coarse.model, coarse.lattice, lattice, Filter::cubic);
  const Grid<float> east = noise(rules.bend_wavelength, "east");
  const Grid<float> south = noise(rules.bend_wavelength, "south");
  const Grid<float> bumps = noise(bump_wavelength, "bumps");
  return make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    const glm::vec2 bend = glm::vec2(east(col, row), south(col, row)) * rules.bend_cells;
    const glm::dvec2 place = glm::dvec2(col, row) + glm::dvec2(bend);
    const glm::ivec2 near(place + 0.5);
    const float drop = glm::length(gradient_at(land, near.x, near.y, 1));
    return bilinear(land, place) + rules.bump_height * drop * bumps(col, row);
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
  for (const Lattice& lattice : plan_levels(domain)) {
    job.report("Eroding", share_done(domain, lattice, 0) / 2);
    const Seed own = mix(mix(seed, "network"), std::bit_cast<Hash>(lattice.spacing));
    NetworkLevel level{lattice, planned_base(base_land, planned, lattice), {}, {}};
    Grid<float> base = level.base;
    const RiverFloors floors(planned, lattice);
    const Mask outlets = floors.pin_outlets(base, has_sea ? deep_sea * relief : no_water);
    const Grid<std::uint32_t> flow_bias = make_flow_bias(lattice, own);
    level.model = network.empty() ? base : refined(rules, network.back(), lattice, own);
    const auto redrain = [&] {
      floors.pin(level.model);
      fill_to_drain(level.model, outlets, flow_bias,
                    filled_grade * relief * float(lattice.spacing) / side);
      drain(level.model, outlets, flow_bias, level.drainage);
    };
    redrain();
    // On the finest level only hillslopes would be added, and those have no streams.
    const int steps = lattice.spacing > draft_lattice(domain.grid).spacing ? rules.coarse_steps
                                                                           : rules.fine_steps;
    if (lattice.spacing > domain.grid.spacing || network.empty())
      compete(rules, steps, level, base, lowest, relief, side, own, redrain);
    network.push_back(std::move(level));
  }
  return network;
}

}  // namespace comarca
