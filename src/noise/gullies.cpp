// Each lattice point sends out parallel ribs with its own phase and a slight turn, as in Gabor
// noise (Lagae et al. 2009). Each octave runs down the flanks of those before it, so gullies
// branch.
#include "noise/gullies.h"

#include "core/base/math.h"
#include "noise/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise/gullies.cpp"
#include <hwy/foreach_target.h>

#include "noise/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace comarca::HWY_NAMESPACE {
namespace {

constexpr int most_octaves = 4;
constexpr float octave_step = 2.1F;  // the ratio of one octave's wavelength to the next
constexpr float ribs_per_cell = 1.3F;
constexpr float rib_height = 0.2F;  // as a fraction of the wavelength, on a slope of 1

/// Tabulates the octaves that the lattice can resolve. Amplitudes fade in with the number of
/// samples per wavelength, to avoid aliasing.
std::vector<OctaveTable> plan_ribs(const GullyTask& task) {
  constexpr double least_samples = 2.5;  // per wavelength
  constexpr double ample_samples = 5.0;
  std::vector<OctaveTable> octaves;
  double wavelength = task.wavelength;
  for (int i = 0; i < most_octaves && wavelength > least_samples * task.lattice.spacing; ++i) {
    const auto shown =
        float(smoothstep(least_samples, ample_samples, wavelength / task.lattice.spacing));
    const Octave octave{1 / wavelength, {0, 0}, shown, std::uint32_t(mix(task.seed, i))};
    octaves.push_back(
        tabulate(octave, {.type = NoiseType::perlin}, task.lattice, task.seed.period));
    wavelength /= octave_step;
  }
  return octaves;
}

/// One octave of ribs: a triangle wave along the unit vector `across`. Returns its value in x, and
/// its smoothed slope in y.
template <class Gradients>
HWY_INLINE Pair ribs(const OctaveTable& octave, int col, int row, Pair across) {
  const Gradients gradients(octave);
  const Words west = load(octave.u_by_col.cell[col]) * all(Gradients::col_step);
  const Pair inside{load(octave.u_by_col.fraction[col]), all(octave.v_by_row.fraction[row])};
  const auto ease = [](Floats t) { return t * t * (all(3.0F) - all(2.0F) * t); };
  const Pair share{ease(inside.x), ease(inside.y)};
  Pair sum{all(0.0F), all(0.0F)};
  for (const std::uint32_t south : {0U, 1U}) {
    for (const std::uint32_t east : {0U, 1U}) {
      const Pair random =
          gradients.at(west + all(east * Gradients::col_step),
                       all((octave.v_by_row.cell[row] + south) * Gradients::row_step));
      const Floats turn = random.y * all(0x1p-33F);
      const Floats along = (inside.x - all(float(east))) * (across.x - across.y * turn) +
                           (inside.y - all(float(south))) * (across.y + across.x * turn);
      const Floats phase = along * all(ribs_per_cell) + random.x * all(0x1p-32F);
      const Floats saw = all(2.0F) * (phase - hn::Floor(phase)) - all(1.0F);
      const Floats weight = (east == 1 ? share.x : all(1.0F) - share.x) *
                            (south == 1 ? share.y : all(1.0F) - share.y);
      sum.x = sum.x + weight * (all(2.0F) * hn::Abs(saw) - all(1.0F));
      sum.y = sum.y + weight * saw * (all(1.0F) - hn::Abs(saw));
    }
  }
  return {sum.x * all(octave.amplitude), sum.y * all(4 * octave.amplitude)};
}

/// One row of a strip while the octaves accumulate. `east` and `south` are the slope so far.
struct Flank {
  Line east;
  Line south;
  Line depth;
  Line height;
  Line crest;

  void add(const OctaveTable& octave, Strip strip, int row, float metres, float weight) {
    for (int i = 0; i < strip.width; i += lanes) {
      const Pair down{load(east[i]), load(south[i])};
      const Floats slope = hn::Sqrt(down.x * down.x + down.y * down.y);
      const Floats inverse = all(1.0F) / hn::Max(slope, all(1e-9F));
      const Pair across{hn::Neg(down.y) * inverse, down.x * inverse};
      const Pair wave =
          octave.repeats()
              ? ribs<PeriodicGradients<NoiseType::perlin>>(octave, strip.left + i, row, across)
              : ribs<EndlessGradients>(octave, strip.left + i, row, across);
      const Floats steepness = load(depth[i]) * hn::Min(slope, all(1.0F));
      const Floats tilt = wave.y * steepness * all(ribs_per_cell);
      store(load(height[i]) + wave.x * steepness * all(metres), height[i]);
      store(load(crest[i]) + wave.x * all(weight) * hn::Min(all(4.0F) * steepness, all(1.0F)),
            crest[i]);
      store(down.x + across.x * tilt, east[i]);
      store(down.y + across.y * tilt, south[i]);
    }
  }
};

void fill_gullies(const GullyTask& task, Gullies& gullies) {
  constexpr float crest_persistence = 0.6F;  // each octave's weight relative to the one before
  const std::vector<OctaveTable> octaves = plan_ribs(task);
  for (int row = 0; row < task.lattice.rows; ++row) {
    for (int left = 0; left < task.lattice.cols; left += strip_width) {
      const Strip strip{left, std::min(strip_width, task.lattice.cols - left)};
      Flank flank{};
      std::copy_n(&task.slope_east(left, row), strip.width, flank.east.begin());
      std::copy_n(&task.slope_south(left, row), strip.width, flank.south.begin());
      std::copy_n(&task.depth(left, row), strip.width, flank.depth.begin());
      float metres = rib_height * float(task.wavelength);
      float weight = crest_persistence;
      for (const OctaveTable& octave : octaves) {
        flank.add(octave, strip, row, metres, weight);
        metres /= octave_step;
        weight *= crest_persistence;
      }
      std::copy_n(flank.height.begin(), strip.width, &gullies.height(left, row));
      std::copy_n(flank.crest.begin(), strip.width, &gullies.crest(left, row));
    }
  }
}

}  // namespace
}  // namespace comarca::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace comarca {

HWY_EXPORT(fill_gullies);

Gullies sample_gullies(const GullyTask& task) {
  Gullies gullies{{task.lattice.cols, task.lattice.rows}, {task.lattice.cols, task.lattice.rows}};
  HWY_DYNAMIC_DISPATCH(fill_gullies)(task, gullies);
  return gullies;
}

}  // namespace comarca
#endif
