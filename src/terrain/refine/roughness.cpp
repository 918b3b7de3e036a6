// Real ground is rough in patches, so each octave is scaled by the one two above it (a
// multifractal, Musgrave et al. 1989). An octave is left out where the lattice cannot resolve it.
#include "terrain/refine/roughness.h"

#include "noise/patches.h"

namespace comarca {

Roughness sample_roughness(double longest, Seed seed, const Lattice& lattice) {
  constexpr double first_wavelength = 256;  // metres
  constexpr double shortest = 1;
  constexpr double first_samples = 1.0;  // to a wavelength
  constexpr double full_samples = 2.0;
  constexpr float soil_height = 0.005F;   // wavelengths
  constexpr float knoll_height = 0.016F;  // the same, from `knoll_size` up
  constexpr float knoll_size = 40;        // metres
  constexpr float clod_height = 0.012F;   // metres that every octave of soil has besides
  constexpr float rock_height = 0.05F;    // wavelengths
  constexpr float patchiness = 0.8F;
  constexpr float mean_crease = 0.36F;  // of the noise's absolute value
  Roughness rough{{lattice.cols, lattice.rows}, {lattice.cols, lattice.rows}};
  const auto octave = [&](double wavelength) {
    return sample_noise({.scale = wavelength, .octaves = 1},
                        mix(mix(seed, "roughness"), Hash(wavelength)), lattice);
  };
  double wavelength = first_wavelength;
  while (wavelength > 2 * longest) wavelength /= 2;
  Grid<float> patches = sample_patches(4 * wavelength, mix(seed, "rough"), lattice);
  Grid<float> above = sample_patches(2 * wavelength, mix(seed, "rougher"), lattice);
  for (; wavelength >= shortest && wavelength > first_samples * lattice.spacing; wavelength /= 2) {
    const auto share = float(smoothstep(first_samples, full_samples, wavelength / lattice.spacing) *
                             smoothstep(2 * longest, longest / 2, wavelength));
    const float soil =
        share * (blend(soil_height, knoll_height, smoothstep(4.0F, knoll_size, float(wavelength))) *
                     float(wavelength) +
                 clod_height);
    const float rock = share * rock_height * float(wavelength);
    Grid<float> noise = octave(wavelength);
    rough.soil = map_grids(
        [=](float sum, float value, float patch) {
          return sum + soil * value * std::max(1 + patchiness * patch, 0.0F);
        },
        rough.soil, noise, patches);
    rough.rock = map_grids(
        [=](float sum, float value, float patch) {
          return sum +
                 rock * (std::abs(value) - mean_crease) * std::max(1 + patchiness * patch, 0.0F);
        },
        rough.rock, noise, patches);
    patches = std::exchange(above, std::move(noise));
  }
  return rough;
}

}  // namespace comarca
