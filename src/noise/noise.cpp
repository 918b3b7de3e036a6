#include "noise/noise.h"

#include "core/base/parallel.h"
#include "noise/kernels.h"

namespace comarca {

Params describe(NoiseParams& p) {
  using enum Rank;
  return {
      {"type", "Type", Choice(&p.type, {"perlin", "simplex"}),
       "Perlin is the fastest; simplex shows less of its grid.", main},
      {"fractal", "Fractal", Choice(&p.fractal, {"fbm", "ridged", "billow"}),
       "How octaves add up: rolling land, sharp crests or rounded lumps.", main},
      {"scale", "Scale", &p.scale,
       "Width of one cell of the first octave. Larger means broader hills.", main,
       within(0.01, 1e6), "m", slider(5, 10000)},
      {"octaves", "Octaves", &p.octaves, "Layers of ever finer noise.", main, within(1, 12)},
      {"persistence", "Persistence", &p.persistence,
       "Height of each octave against the one before. Higher is rougher.", main, within(0, 1)},
      {"lacunarity", "Lacunarity", &p.lacunarity,
       "Frequency of each octave against the one before.", more, within(1, 4)},
      {"offset", "Offset", &p.offset, "Pans all octaves together, east and south.", more,
       within(-1e8, 1e8), "m", slider(-5000, 5000)},
      {"warp", "Warp", &p.warp, "Bends the noise sideways, by about this share of the scale.", more,
       within(0, 2), "", slider(0, 1)},
      {"normalise", "Normalise", Choice(&p.normalise, {"stretch", "fixed"}),
       "Stretch this map's lowest and highest points over the whole relief, or use a fixed "
       "mapping that does not depend on what the map shows, as an endless world always "
       "does."},
      {"origin", "Origin", Choice(&p.origin, {"corner", "middle"}),
       "The point of the map that stays put when the scale changes."},
  };
}

void fill_noise(const NoiseParams& params, Seed seed, const Lattice& lattice, Grid<float>& noise) {
  NoiseTask task{params.type, params.fractal, {}, {}, {}};
  for (const Octave& octave : plan_octaves(params, seed)) {
    task.octaves.push_back(tabulate(octave, params, lattice, seed.period));
  }
  if (params.warp > 0) {
    task.warp_east = sample_noise(warp_noise(params), mix(seed, "warp east"), lattice);
    task.warp_south = sample_noise(warp_noise(params), mix(seed, "warp south"), lattice);
  }
  constexpr int rows_per_band = 128;  // each band hashes its first lattice rows anew
  parallel_blocks(lattice.rows, rows_per_band,
                  [&](int begin, int end) { fill_rows(task, begin, end, noise); });
}

Grid<float> sample_noise(const NoiseParams& params, Seed seed, const Lattice& lattice) {
  Grid<float> noise(Unfilled(), lattice.cols, lattice.rows);
  fill_noise(params, seed, lattice, noise);
  return noise;
}

Grid<float> sample_fbm(double scale, int octaves, Seed seed, const Lattice& lattice) {
  return sample_noise(
      {.type = NoiseType::perlin, .scale = scale, .octaves = octaves, .persistence = 0.55}, seed,
      lattice);
}

}  // namespace comarca
