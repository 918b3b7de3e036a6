#include "noise/octaves.h"

namespace comarca {

std::vector<Octave> plan_octaves(const NoiseParams& params, Seed seed) {
  std::vector<Octave> octaves;
  double frequency = 1 / params.scale;
  double amplitude = 1;
  double total = 0;
  for (int i = 0; i < params.octaves; ++i) {
    Random random(mix(mix(seed, "octave"), i));
    const glm::dvec2 shift{random.between(0.1, 0.9), random.between(0.1, 0.9)};
    octaves.push_back({frequency, shift, float(amplitude), std::uint32_t(random.next())});
    total += amplitude;
    frequency *= params.lacunarity;
    amplitude *= params.persistence;
  }
  for (Octave& octave : octaves) octave.amplitude /= float(total);
  return octaves;
}

NoiseParams warp_noise(const NoiseParams& params) {
  constexpr double relative_scale = 0.7;
  return {.type = NoiseType::perlin,
          .scale = params.scale * relative_scale,
          .octaves = 3,
          .persistence = 0.45,
          .offset = params.offset};
}

}  // namespace comarca
