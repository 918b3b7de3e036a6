#include "terrain/refine/stream_cuts.h"

#include "noise/patches.h"
#include "terrain/refine/rills.h"
#include "terrain/refine/spline.h"

namespace comarca {
namespace {

constexpr double finest_cell = 0.75;  // metres

/// How fully a lattice shows the streams of a level, from 0 to 1.
float shown_share(double cell, const Lattice& lattice) {
  constexpr double first_samples = 1.1;  // to a cell
  constexpr double full_samples = 1.9;
  return float(smoothstep(first_samples, full_samples, cell / lattice.spacing));
}

Seed level_seed(Seed seed, double cell) { return mix(seed, std::bit_cast<Hash>(cell)); }

}  // namespace

StreamCutter::StreamCutter(const Streams& streams, CutRules rules, const Lattice& lattice)
    : streams_(streams), rules_(std::move(rules)) {
  const Lattice& grid = streams.height.lattice;
  std::vector<double> cells;
  for (double cell = grid.spacing / 2; cell >= finest_cell && shown_share(cell, lattice) > 0;
       cell /= 2) {
    if (cell <= rules_.widest) cells.push_back(cell);
  }
  std::vector<Lattice> lattices(cells.size());
  Box needed = lattice.box();
  for (auto i = std::ssize(cells) - 1; i >= 0; --i) {
    lattices[i] = lattice_around(needed, cells[i]).grown(rill_radius);
    needed = lattices[i].box();
  }
  for (const Lattice& level : lattices) {
    const StreamCuts coarser = cut(level);
    const Field surface{level, map_grids([](float ground, float valley,
                                            float channel) { return ground - valley - channel; },
                                         rules_.ground ? rules_.ground(level)
                                                       : sample_spline(streams.height, level),
                                         coarser.valleys, coarser.channels)};
    levels_.push_back(
        {level.spacing, find_rills(surface, resample(streams.weakness, grid, level, Filter::linear),
                                   level_seed(streams.seed, level.spacing))});
  }
}

Warp StreamCutter::warp(double cell, int octaves, const Lattice& lattice) const {
  constexpr double bend_cells = 3;  // the longest wavelength
  const auto greatest = float(stream_swing_cells * cell);
  const Grid<float> wander =
      resample(streams_.wander, streams_.height.lattice, lattice, Filter::linear);
  const auto component = [&](const char* name) {
    return map_grids(
        [=](float noise, float free) { return greatest * free * std::clamp(noise, -1.0F, 1.0F); },
        sample_patches(bend_cells * cell, mix(level_seed(streams_.seed, cell), name), lattice,
                       octaves, 0.42),
        wander);
  };
  return {component("east"), component("south"), greatest};
}

StreamCuts StreamCutter::cut(const Lattice& part) const {
  // Metres: the cell of the last octave that bends the channels.
  constexpr double shortest_bend = 2;
  constexpr float hummock_height = 0.4F;    // metres, on a toe of 1 m
  constexpr float crested_strength = 0.2F;  // crests fade out under this
  constexpr float brookside = 2;            // metres from the water over which rills fade out
  const Lattice& grid = streams_.height.lattice;
  int octaves = 1;
  while (grid.spacing > shortest_bend * (1 << octaves)) ++octaves;
  const Warp bends = warp(grid.spacing, octaves, part);
  StreamCuts cuts{streams_.valleys.cut(part, bends), streams_.channels.cut(part, bends),
                  streams_.brooks.cut(part, bends)};
  const Grid<float> zeros(part.cols, part.rows);
  cuts.channels = map_grids([](float narrow, float wide) { return std::max(narrow, wide); },
                            cuts.channels, streams_.floodplains.cut(part, {zeros, zeros, 0}));
  if (const Grid<float> toes = streams_.toes.cut(part, bends); std::ranges::max(toes) > 0) {
    cuts.valleys = map_grids(
        [](float valley, float toe, float hummock) {
          return valley / (1 + toe) - toe - hummock_height * std::sqrt(toe) * hummock;
        },
        cuts.valleys, toes,
        sample_noise({.scale = grid.spacing, .octaves = 2}, mix(streams_.seed, "hummocks"), part));
  }
  if (grid.spacing > rules_.widest) cuts.valleys = {part.cols, part.rows};
  for (const Level& level : levels_) {
    cuts.valleys = map_grids(
        [share = shown_share(level.cell, part)](float coarser, float rill, float brook) {
          return coarser + share * rill * smoothstep(brook_margin, brook_margin - brookside, brook);
        },
        cuts.valleys, level.rills.cut(part, warp(level.cell, 1, part)), cuts.brooks);
  }
  // A cut approaches the room that there is, and never reaches it.
  const auto fitted = [](float depth, float room) {
    const float over = square(square(depth / (room + 1e-3F)));
    return depth / std::sqrt(std::sqrt(1 + over));
  };
  const Grid<float> room = resample(streams_.room, grid, part, Filter::linear);
  cuts.channels = map_grids(fitted, cuts.channels, room);
  cuts.valleys = map_grids(
      [&](float valley, float channel, float most) {
        return fitted(rules_.strength * valley, std::max(most - channel, 0.0F));
      },
      cuts.valleys, cuts.channels, room);
  if (grid.spacing <= rules_.widest) {
    cuts.valleys = map_grids([share = saturate(rules_.strength / crested_strength)](
                                 float valley, float crest) { return valley - share * crest; },
                             cuts.valleys, streams_.crests.cut(part, bends));
  }
  return cuts;
}

}  // namespace comarca
