// Land whose uplift is in balance with stream power has slopes that follow from the drainage area
// (Steer 2021). Channels begin only where the drainage area passes a threshold (Montgomery and
// Dietrich 1988), which the rock varies thirtyfold. They are curves, and the hillslopes rise from
// them as an eikonal equation, so no slope shows the grid. The constants were tuned against
// hillshades of real land at 1 to 30 m.
#include "terrain/erosion/fluvial.h"

#include "noise/patches.h"
#include "terrain/erosion/levels.h"
#include "terrain/erosion/uplift.h"
#include "terrain/geology/districts.h"
#include "terrain/hydrology/river_floors.h"
#include "terrain/hydrology/stream_tree.h"

namespace comarca {
namespace {

/// The slopes of one level, before uplift.
struct FluvialLaw {
  SlopeLaw hillslopes;
  Grid<float> least_area;   ///< cells that a channel drains at its head
  Grid<float> stream_rate;  ///< `SlopeLaw::rate` of a channel that drains next to nothing
  Grid<float> unit_area;    ///< cells: a stream that drains much less is as steep as a hillslope
  Grid<float> weakness;
};

FluvialLaw fluvial_law(const ErosionTask& task, const NetworkLevel& level, const Field& outlets,
                       const Grid<float>& to_floor, float steepening) {
  // In valley sizes.
  constexpr float densest_heads = 0.025F;  // the side of the square that a channel's head drains
  constexpr float stream_response = 0.5F;  // the length in which a slope nears the envelope
  constexpr float old_response = 0.9F;
  constexpr float young_response = 0.3F;
  constexpr float old_unit = 0.2F;  // the side of `unit_area`
  constexpr float young_unit = 0.07F;
  constexpr float foot_length = 0.03F;

  // The ratio of that side in the strongest rock to that in the weakest.
  constexpr float head_contrast = 5.5F;
  constexpr float lowland_heads = 1.5F;  // and in the lowlands, over that in the uplands
  constexpr float lowland = 0.15F;       // shares of the relief
  constexpr float upland = 0.7F;
  constexpr float lowland_talus = 0.5F;  // the steepest slope, as a share of the talus angle's
  constexpr float upland_talus = 0.92F;
  constexpr float floor_steepness = 0.12F;  // relative to a hillslope
  constexpr float fastest_rate = 0.8F;
  constexpr float strength_offset = 0.4F;  // keeps the response length positive at strength 0
  const Lattice& lattice = level.lattice;
  const auto cell = float(lattice.spacing);
  const auto valley = float(task.params.valley_size);
  const Geology geology{task.seed, task.params.rock_size};
  const Grid<float> rock = geology.hardness(lattice);
  const Grid<float> youth = geology.youth(lattice);
  const float rate = cell / (valley * (strength_offset + float(task.params.strength)));
  const float talus = grade_of(task.params.talus_angle) * cell * steepening;
  FluvialLaw law{{{}, rock, rock, {}, {}}, rock, rock, rock, geology.weakness(outlets)};
  parallel_cells(lattice.cols, lattice.rows, [&](int col, int row) {
    const float high = smoothstep(lowland, upland, level.base(col, row) / task.relief);
    const float foot = blend(floor_steepness, 1.0F,
                             smoothstep(0.0F, foot_length * valley + cell, to_floor(col, row)));
    const float young = youth(col, row) * (1 - high);
    const float response = blend(old_response, young_response, young);
    law.unit_area(col, row) = square(blend(old_unit, young_unit, young) * valley / cell);
    law.hillslopes.rate(col, row) = std::min(rate / response * foot * rock(col, row), fastest_rate);
    law.hillslopes.steepest(col, row) =
        talus * rock(col, row) * blend(lowland_talus, upland_talus, high);
    law.stream_rate(col, row) = std::min(rate / stream_response * rock(col, row), fastest_rate);
    law.least_area(col, row) =
        square(densest_heads * valley / cell * blend(lowland_heads, 1.0F, high) *
               blend(1.0F, head_contrast, square(1 - law.weakness(col, row))));
  });
  return law;
}

/// Winds the streams between interlocking spurs. Straight ones would leave flat facets.
StreamTree wound(StreamTree streams, const Lattice& lattice, Seed seed) {
  constexpr double wind_cells = 9;    // the wavelength
  constexpr float wind_swing = 1.0F;  // cells
  const auto swings = [&](const char* name) {
    return sample_patches(wind_cells * lattice.spacing, mix(seed, name), lattice, 2, 0.4);
  };
  const Grid<float> east = swings("wind east");
  const Grid<float> south = swings("wind south");
  for (int i = 0; i < std::ssize(streams); ++i) {
    StreamNode& node = streams[i];
    if (node.next != i) node.place += wind_swing * glm::vec2(east[node.cell], south[node.cell]);
  }
  return streams;
}

/// A stream's slope relative to a hillslope's, for an `area` in unit areas: Flint's law, with a
/// concavity of 5/8.
float flint_steepness(float area) {
  constexpr float gentlest_river = 0.008F;
  const float root = std::sqrt(1 + area);
  return blend(1 / (root * std::sqrt(std::sqrt(root))), 1.0F, gentlest_river);
}

/// The heights of the streams' beds, integrated upstream from `outlets`.
std::vector<float> stream_beds(const StreamTree& streams, const FluvialLaw& law,
                               const SlopeLaw& slopes, const Grid<float>& outlets) {
  constexpr float steepest_river = 0.2F;  // relative to a hillslope
  constexpr float head_areas = 5;  // within this many times its least area, a channel is a hollow
  std::vector<float> beds(streams.size());
  for (auto i = std::ssize(streams) - 1; i >= 0; --i) {
    const StreamNode& node = streams[i];
    const int cell = node.cell;
    beds[i] = outlets[cell];
    if (node.next == i) continue;
    const float below = beds[node.next];
    const float stream = flint_steepness(node.area / law.unit_area[cell]);
    const float cut = smoothstep(1.0F, head_areas, node.area / law.least_area[cell]);
    const float rate =
        blend(slopes.rate[cell], std::min(law.stream_rate[cell] * stream, slopes.rate[cell]), cut);
    const float steepest =
        slopes.steepest[cell] * blend(1.0F, blend(stream, 1.0F, steepest_river), cut);
    const float rise =
        slope_rise(rate, steepest, slopes.envelope[cell] - below, slopes.least_depth[cell]);
    beds[i] = std::max(below + rise * glm::distance(node.place, streams[node.next].place),
                       slopes.lowest[cell]);
  }
  return beds;
}

/// The heights beside the streams, from each cell's true distance to their curves. All other cells
/// but the outlets are left higher than any land.
Grid<float> stream_banks(const StreamTree& streams, const std::vector<float>& beds,
                         const SlopeLaw& slopes, const Drainage& drainage, Grid<float> height) {
  constexpr float above_all = 1e5F;  // metres
  for (const int cell : drainage.order) height[cell] = above_all;
  const glm::ivec2 last(height.cols() - 2, height.rows() - 2);
  parallel_blocks(last.y, 2 * rows_per_block, [&](int begin, int end) {
    for (int i = 0; i < std::ssize(streams); ++i) {
      const StreamNode& node = streams[i];
      if (node.place.y < float(begin - 3) || node.place.y > float(end + 4)) continue;
      const glm::vec2 step = streams[node.next].place - node.place;
      const glm::vec2 projector = step / (glm::dot(step, step) + 1e-6F);
      const float rise =
          slope_rise(slopes.rate[node.cell], slopes.steepest[node.cell],
                     slopes.envelope[node.cell] - beds[i], slopes.least_depth[node.cell]);
      const float fall = beds[i] - beds[node.next];
      const float length = glm::length(step) + 1e-6F;
      // The ground falls to the stream aslant, since the stream falls too: this far downstream, as
      // a share of the step, for each cell across.
      const float slant = fall / (square(length) *
                                  std::sqrt(std::max(square(rise) - square(fall / length), 1e-6F)));
      const glm::ivec2 middle(node.place + step / 2.0F + 0.5F);
      for (int row = std::max(middle.y - 1, begin + 1); row <= std::min(middle.y + 1, end); ++row) {
        for (int col = std::max(middle.x - 1, 1); col <= std::min(middle.x + 1, last.x); ++col) {
          const glm::vec2 offset = glm::vec2(col, row) - node.place;
          const float across = glm::length(offset - glm::dot(offset, projector) * step);
          const float along = saturate(glm::dot(offset, projector) + across * slant);
          const float bank = beds[i] - fall * along + rise * glm::length(offset - along * step);
          height(col, row) = std::min(height(col, row), std::max(bank, slopes.lowest(col, row)));
        }
      }
    }
  });
  return height;
}

/// Soil creep: rounds the crests, most of all in the lowlands, and leaves the channels as they are.
void round_crests(Field& height, const Grid<float>& weakness, const ErosionTask& task) {
  constexpr double reach = 0.065;       // valley sizes, in the deepest soil
  constexpr double longest_reach = 60;  // metres
  constexpr float rocky_height = 0.6F;  // of the relief
  constexpr float rock_creep = 0.1F;    // relative to the lowlands
  constexpr float badland_creep = 0.3F;
  constexpr double crease_cells = 0.5;  // anything sharper would show the grid
  constexpr int steps = 2;
  const auto soil = float(task.params.soil);
  const double cells =
      soil * std::min(reach * task.params.valley_size, longest_reach) / height.lattice.spacing;
  for (int step = 0; step < steps; ++step) {
    height.values = map_grids(
        [&](float here, float around, float weak) {
          const float rocky = (1 - soil * soil) * saturate(here / (rocky_height * task.relief));
          const float bulge = std::max(here - around, 0.0F);
          return here - bulge * blend(1.0F, rock_creep, rocky) * blend(1.0F, badland_creep, weak);
        },
        height.values, smoothed(height.values, cells / (step + 1)), weakness);
  }
  height.values = smoothed(std::move(height.values),
                           crease_cells * task.domain.grid.spacing / height.lattice.spacing);
}

}  // namespace

Network grow_fluvial_network(Seed seed, float relief, bool has_sea, const Domain& domain,
                             const BaseLand& base, const Waterways& planned, Job& job) {
  constexpr NetworkRules rules{.bend_cells = 2,
                               .bend_wavelength = 16,
                               .bump_height = 0.3F,
                               .response_length = 0.14F,
                               .rock_contrast = 0.3F,
                               .coarse_steps = 4,
                               .fine_steps = 1};
  return grow_network(rules, seed, relief, has_sea, domain, base, planned, job);
}

ErodedHeights erode_fluvially(const ErosionParams& params, float steepening, Seed seed,
                              float relief, const Domain& domain, const BaseLand& base_land,
                              const Waterways& planned, const Network& network, Job& job) {
  constexpr double envelope_blur = 0.05;  // valley sizes
  constexpr int coarse_fits = 2;          // solves on each level that is coarser than a preview's
  constexpr float summit_zone = 0.86F;    // of the relief: higher ground is compressed
  constexpr double full_strength = 0.3;   // weaker erosion leaves a part of the base as it is
  constexpr UpliftRules rules{.on_a_plain = 0.005F,
                              .of_fall = 0.2,
                              .steepening = 0.7F,
                              .flattest = 0.5F,
                              .reach = 0.55,
                              .gain = 2.2F,
                              .greatest = 2.7F};
  const ErosionTask task{params, seed, relief, no_water, domain, base_land, planned};
  const Lattice& coarsest = network.front().lattice;
  Field uplift{coarsest, {coarsest.cols, coarsest.rows}};
  Field height{coarsest, first_outlets(network.front().base, network.front(), task)};
  const Grid<float> least_depth = least_depths(rules, task, network.front().base, coarsest);
  const Field lowest = lowest_valley_sides(planned, domain);
  FluvialLaw law;

  for (const NetworkLevel& level : network) {
    const Lattice& lattice = level.lattice;
    job.report("Eroding", 0.5F + share_done(domain, lattice, 0) / 2);
    const Grid<float>& base = level.base;
    const RiverFloors floors(planned, lattice);
    Field outlets{lattice, resample(height.values, height.lattice, lattice, Filter::linear)};
    floors.pin(outlets.values);
    law =
        fluvial_law(task, level, outlets, floor_distances(task, level, outlets.values), steepening);
    law.hillslopes.envelope = with_passes(
        smoothed(base, envelope_blur * params.valley_size / lattice.spacing), level, task);
    law.hillslopes.least_depth = resample(least_depth, coarsest, lattice, Filter::linear);
    law.hillslopes.lowest = resample(lowest.values, lowest.lattice, lattice, Filter::linear);
    uplift = {lattice, resample(uplift.values, uplift.lattice, lattice, Filter::linear)};
    const StreamTree streams = wound(trace_streams(level.drainage, law.least_area), lattice, seed);
    for (int fits = lattice.spacing > draft_lattice(domain.grid).spacing ? coarse_fits : 1;
         fits > 0; --fits) {
      const SlopeLaw slopes = uplifted(rules, law.hillslopes, uplift.values, base, relief);
      const std::vector<float> beds = stream_beds(streams, law, slopes, outlets.values);
      height = {lattice, sweep_slopes(slopes, stream_banks(streams, beds, slopes, level.drainage,
                                                           outlets.values))};
      floors.pin(height.values);
      if (&level == &network.back() && fits == 1) break;
      fit_uplift(rules, task, base, height, uplift.values);
    }
  }
  round_crests(height, law.weakness, task);
  fit_under(height.values, summit_zone * relief, relief);
  const auto eroded = float(smoothstep(0.0, full_strength, params.strength));
  height.values = map_grids([&](float from, float to) { return blend(from, to, eroded); },
                            network.back().base, height.values);
  ErodedHeights land{std::move(height), {network.back().lattice}};
  land.fields.publish(FieldId::sediment, {land.height.lattice.cols, land.height.lattice.rows});
  return land;
}

}  // namespace comarca
