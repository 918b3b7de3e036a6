// Land whose uplift is in balance with stream power has slopes that follow from the drainage area
// (Steer 2021), so its heights are found in one pass and not by simulating time. The uplift is
// proportional to the depth under an envelope, which makes tops convex and keeps causes local. The
// constants were tuned against hillshades of real land at 5 to 50 m.
#include "retired/steady_state.h"

#include "noise/noise.h"
#include "retired/rock.h"
#include "terrain/erosion/levels.h"
#include "terrain/erosion/uplift.h"
#include "terrain/hydrology/river_floors.h"

namespace comarca {
namespace {

/// Builds the `rate` and `steepest` of a slope law. Streams are gentler the more they drain, hard
/// rock and uplands are steeper than soft rock and lowlands, and slopes ease into footslopes beside
/// the valley floors.
SlopeLaw slope_law(const ErosionTask& task, const NetworkLevel& level, const Grid<float>& base,
                   const Grid<float>& to_floor, float steepening) {
  // In valley sizes.
  constexpr float hillslope_length = 0.07F;
  constexpr float response_length = 0.48F;  // in which a hillslope nears the envelope
  constexpr float foot_length = 0.11F;
  // Each pair is for the lowlands and for the uplands.
  constexpr glm::vec2 zones(0.15F, 0.8F);  // shares of the relief
  const glm::vec2 steepest_of_talus(0.5F, 1.02F);
  constexpr glm::vec2 steepest_river(0.06F, 0.25F);  // relative to a hillslope

  constexpr float floor_steepness = 0.06F;  // relative to a hillslope
  constexpr float fastest_rate = 0.8F;
  // Drainage density varies in patches: some are finely dissected, and some have broad faces.
  constexpr double density_patch_size = 0.3;  // map widths
  constexpr float density_contrast = 0.25F;
  constexpr float strength_offset = 0.4F;  // keeps the response length positive at strength 0
  const Lattice& lattice = level.lattice;
  const auto cell = float(lattice.spacing);
  const auto valley = float(task.params.valley_size);
  const double side = task.domain.tile_side();
  const Grid<float> rock = rock_hardness(task.seed, side, lattice);
  const Grid<float> density_noise = sample_noise({.scale = density_patch_size * side, .octaves = 2},
                                                 mix(task.seed, "drainage density"), lattice);
  const float rate =
      cell / (response_length * valley * (strength_offset + float(task.params.strength)));
  const float talus = grade_of(task.params.talus_angle) * cell * steepening;
  SlopeLaw law{{}, rock, rock, {}, {}};
  parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
    const float hillslope =
        hillslope_length * valley / cell * square(1 + density_contrast * density_noise(col, row));
    const float stream = stream_steepness((level.drainage.area(col, row) - 1) / square(hillslope));
    const float foot =
        blend(floor_steepness, 1.0F, smoothstep(0.0F, foot_length * valley, to_floor(col, row)));
    const float upland = smoothstep(zones.x, zones.y, base(col, row) / task.relief);
    law.rate(col, row) = std::min(rate * std::min(stream, foot) * rock(col, row), fastest_rate);
    law.steepest(col, row) = talus * rock(col, row) *
                             blend(steepest_of_talus.x, steepest_of_talus.y, upland) *
                             blend(stream, 1.0F, blend(steepest_river.x, steepest_river.y, upland));
  });
  return law;
}

/// Soil creep: a blur that rounds the tops and fills the hollows, most of all in the lowlands.
/// Streams keep their beds clear.
void creep(Field& height, const NetworkLevel& level, const ErosionTask& task) {
  constexpr double reach = 0.06;         // valley sizes, in the deepest soil
  constexpr float first_stream = 0.06F;  // basin widths
  constexpr float clear_stream = 0.25F;
  constexpr float rocky_height = 0.6F;  // of the relief
  constexpr float rock_creep = 0.12F;   // relative to the lowlands
  constexpr double rill_cells = 0.75;   // anything narrower would show the grid
  constexpr double bank_cells = 2.6;
  constexpr float bank_gain = 7;
  const auto soil = float(task.params.soil);
  const Grid<float> crept = smoothed(
      height.values,
      std::max(reach * soil * task.params.valley_size / level.lattice.spacing, rill_cells));
  const Grid<float> streams = smoothed(
      map_grids(
          [&](float area) {
            return smoothstep(first_stream, clear_stream, basin_width(area, level.lattice, task));
          },
          level.drainage.area),
      bank_cells);
  height.values = map_grids(
      [&](float here, float around, float stream) {
        const float rocky = (1 - soil * soil) * saturate(here / (rocky_height * task.relief));
        const float cleared = around > here ? square(saturate(1 - bank_gain * stream)) : 1;
        return blend(here, around, blend(1.0F, rock_creep, rocky) * cleared);
      },
      smoothed(height.values, rill_cells * task.domain.grid.spacing / level.lattice.spacing), crept,
      streams);
}

/// Adds noise for the knolls, slumps and benches that streams do not explain.
void roughen(Field& height, const ErosionTask& task) {
  constexpr double wavelength = 0.03;  // map widths
  constexpr float steepness = 0.045F;  // their height, relative to the slope's fall in a wavelength
  constexpr float gentle_grade = 0.03F;
  const Lattice& lattice = height.lattice;
  const auto metres = float(wavelength * task.domain.tile_side());
  const Grid<float> knolls = sample_noise({.scale = metres, .octaves = 4, .persistence = 0.65},
                                          mix(task.seed, "knolls"), lattice);
  const Grid<float> grades = smoothed(
      make_grid(lattice.cols, lattice.rows,
                [&](int col, int row) {
                  return glm::length(gradient_at(height.values, col, row, lattice.spacing));
                }),
      metres / 8 / lattice.spacing);
  height.values = map_grids(
      [&](float here, float knoll, float grade) {
        return here + knoll * steepness * metres * (grade + std::min(grade, gentle_grade));
      },
      height.values, knolls, grades);
}

}  // namespace

Network grow_steady_network(Seed seed, float relief, bool has_sea, const Domain& domain,
                            const BaseLand& base, const Waterways& planned, Job& job) {
  constexpr NetworkRules rules{.bend_cells = 1.4F,
                               .bend_wavelength = 12,
                               .bump_height = 1,
                               .response_length = 0.03F,
                               .rock_contrast = 0.5F,
                               .coarse_steps = 2,
                               .fine_steps = 2};
  return grow_network(rules, seed, relief, has_sea, domain, base, planned, job);
}

ErodedHeights balance_erosion(const ErosionParams& params, float steepening, Seed seed,
                              float relief, const Domain& domain, const BaseLand& base_land,
                              const Waterways& planned, const Network& network, Job& job) {
  constexpr double skipped_height = 0.045;  // the fraction of height that the finer levels add
  constexpr int coarse_fits = 2;            // solves on each level down to a preview's
  constexpr float summit_zone = 0.8F;       // of the relief: higher ground is compressed
  constexpr double full_strength = 0.3;     // weaker erosion leaves a part of the base as it is
  constexpr double floor_margin = 0.03;     // valley sizes
  constexpr UpliftRules rules{.on_a_plain = 0.001F,
                              .of_fall = 0.6,
                              .steepening = 0.4F,
                              .flattest = 0.1F,
                              .reach = 0.7,
                              .gain = 1.7F,
                              .greatest = 1.5F};
  const ErosionTask task{params, seed, relief, no_water, domain, base_land, planned};
  const Lattice& coarsest = network.front().lattice;
  Field uplift{coarsest, {coarsest.cols, coarsest.rows}};
  Field height{coarsest, first_outlets(network.front().base, network.front(), task)};
  const Grid<float> least_depth = least_depths(rules, task, network.front().base, coarsest);
  const Field lowest = lowest_valley_sides(planned, domain);
  Grid<float> to_floor;

  for (const NetworkLevel& level : network) {
    const Lattice& lattice = level.lattice;
    job.report("Eroding", 0.5F + share_done(domain, lattice, 0) / 2);
    const Grid<float>& base = level.base;
    const RiverFloors floors(planned, lattice);
    Grid<float> outlets = resample(height.values, height.lattice, lattice, Filter::linear);
    floors.pin(outlets);
    to_floor = floor_distances(task, level, outlets);
    SlopeLaw plain_law = slope_law(task, level, base, to_floor, steepening);
    plain_law.envelope = with_passes(base, level, task);
    plain_law.least_depth = resample(least_depth, coarsest, lattice, Filter::linear);
    plain_law.lowest = resample(lowest.values, lowest.lattice, lattice, Filter::linear);
    uplift = {lattice, resample(uplift.values, uplift.lattice, lattice, Filter::linear)};
    for (int fits = lattice.spacing >= draft_lattice(domain.grid).spacing ? coarse_fits : 1;
         fits > 0; --fits) {
      height = {lattice, raise_slopes(uplifted(rules, plain_law, uplift.values, base, relief),
                                      level.drainage, outlets)};
      floors.pin(height.values);
      if (&level == &network.back() && fits == 1) break;
      fit_uplift(rules, task, base, height, uplift.values);
    }
  }
  // The finer levels add hillslopes, which leave the land a little higher. A preview skips them.
  const auto skipped = float(1 + skipped_height * (1 - domain.grid.spacing / domain.spacing));
  for (float& here : height.values) here *= skipped;
  creep(height, network.back(), task);
  roughen(height, task);
  fit_under(height.values, summit_zone * relief, relief);
  const auto eroded = float(smoothstep(0.0, full_strength, params.strength));
  height.values = map_grids([&](float from, float to) { return blend(from, to, eroded); },
                            network.back().base, height.values);

  // Metres either side of a floor's edge.
  const auto margin = float(floor_margin * params.valley_size);
  ErodedHeights land{std::move(height), {network.back().lattice}};
  land.fields.publish(
      FieldId::sediment,
      map_grids([&](float away) { return smoothstep(2 * margin, -margin, away); }, to_floor));
  return land;
}

}  // namespace comarca
