// Each ridge rises gently to windward and falls in a slip face. Its phase is a plane wave plus the
// angle of a slowly varying phasor (Tricard et al. 2019), whose zeros make ridges fork and end.
#include "terrain/landforms/dunes.h"

#include <numbers>
#include "core/geometry/field.h"
#include "noise/noise.h"
#include "terrain/landforms/sand.h"

namespace comarca {
namespace {

constexpr float slip_grade = 0.65F;  // 33 degrees: the angle of repose of dry sand

/// The heights of one set of parallel ridges. `ripples` are heights added to their windward sides.
Grid<float> ridges(double spacing, double sinuosity, glm::dvec2 downwind, Seed seed,
                   const Lattice& lattice, const Grid<float>& sand, const Grid<float>& ripples) {
  constexpr double fork_spacing = 7;    // dune spacings
  constexpr double bend_spacing = 1.9;  // dune spacings
  constexpr float widest_bend = 0.6F;   // dune spacings
  constexpr float whole_ridge = 0.3F;   // the phasor's length from which a ridge has all its height
  constexpr float crest_variation = 0.7F;  // of the height
  constexpr float least_frequency = 0.6F;  // waves per dune spacing
  constexpr float ripple_height = 0.6F;
  if (seed.period.any()) downwind = seed.period.fitted(downwind / spacing) * spacing;
  const Lattice wider = lattice.grown(1);
  const auto noise = [&](double spacings, int octaves, const char* name) {
    return sample_noise({.scale = spacings * spacing, .octaves = octaves, .persistence = 0.3},
                        mix(seed, name), wider);
  };
  const Grid<float> real = noise(fork_spacing, 1, "real");
  const Grid<float> imaginary = noise(fork_spacing, 1, "imaginary");
  const Grid<float> bends = noise(bend_spacing, 2, "bends");
  const float bend = widest_bend * float(sinuosity);
  const glm::vec2 unstretch(1, 1 / lattice.stretch);
  return make_grid(lattice.cols, lattice.rows, [&](int col, int row) {
    if (sand(col, row) <= 0) return 0.0F;
    const auto slope = [&](const Grid<float>& grid) {
      return gradient_at(grid, col + 1, row + 1, lattice.spacing) * unstretch;
    };
    const glm::vec2 phasor(real(col + 1, row + 1), imaginary(col + 1, row + 1));
    const float squared = glm::dot(phasor, phasor) + 1e-9F;
    const double phase = glm::dot(lattice.at(col, row), downwind) / spacing + turns_of(phasor) +
                         bend * bends(col + 1, row + 1);
    // The gradient of the phase, in waves per metre.
    const glm::vec2 waves = glm::vec2(downwind / spacing) + bend * slope(bends) +
                            (phasor.x * slope(imaginary) - phasor.y * slope(real)) /
                                (squared * 2 * std::numbers::pi_v<float>);
    const auto along = float(phase - std::floor(phase));
    // Where a crest bulges downwind it is lowest, as the horns of a barchan are.
    const float height = dune_height_of_spacing * float(spacing) * sand(col, row) *
                         smoothstep(0.0F, whole_ridge, std::sqrt(squared)) *
                         (1 + crest_variation * bends(col + 1, row + 1));
    const float to_toe =
        (1 - along) / std::max(glm::length(waves), least_frequency / float(spacing));
    const float rippled =
        ripples(col, row) * smoothstep(0.0F, 0.2F, along) * smoothstep(0.7F, 0.2F, along);
    return std::min(height * smoothstep(0.0F, 1.0F, along) + ripple_height * rippled,
                    slip_grade * to_toe);
  });
}

}  // namespace

Params describe(DuneParams& p) {
  using enum Rank;
  return {
      {"cover", "Sand", &p.cover,
       "How much of the land lies under dunes; 0 for none. They face away from `climate.wind`.",
       main, within(0, 1)},
      {"spacing", "Dune spacing", &p.spacing,
       "From crest to crest. A dune is about a tenth as high, or as high as `map.relief` allows.",
       main, within(5, 5000), "m", slider(30, 600)},
      {"sinuosity", "Sinuosity", &p.sinuosity, "From straight ridges to rows of crescents.", more,
       within(0, 1)},
  };
}

Grid<float> dune_heights(const DuneParams& params, glm::dvec2 downwind, Seed seed,
                         const Lattice& lattice, const Grid<float>& sand) {
  constexpr double small_spacing = 0.27;  // relative to the large dunes'
  constexpr double small_veer = 0.45;     // tangent of the angle between their winds
  const Grid<float> small = ridges(small_spacing * params.spacing, params.sinuosity,
                                   glm::normalize(downwind + small_veer * perpendicular(downwind)),
                                   mix(seed, "small"), lattice, sand, {lattice.cols, lattice.rows});
  return ridges(params.spacing, params.sinuosity, downwind, seed, lattice, sand, small);
}

}  // namespace comarca
