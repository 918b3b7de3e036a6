#include "terrain/detail.h"

namespace comarca {
namespace {

constexpr int gully_octaves = 4;
constexpr float beds_in_relief = 11;

}  // namespace

GullyNoise::GullyNoise(double wavelength, double spacing, Hash seed) {
  for (int i = 0; i < gully_octaves && wavelength > 2.5 * spacing; ++i, wavelength /= 2.1) {
    octaves_.push_back({1 / wavelength, 0.2F * float(wavelength),
                        float(smoothstep(2.5, 5.0, wavelength / spacing)), seed + i});
  }
}

/// A wave of sharp crests and V-shaped troughs, and its slope. Each lattice point around `place`
/// sends out parallel ribs with its own phase and a slight turn, as in Gabor noise (Lagae et al.
/// 2009), and the four are blended.
glm::vec2 GullyNoise::Octave::ribs(glm::dvec2 place, glm::vec2 across) {
  constexpr glm::vec4 east(0, 1, 0, 1);
  constexpr glm::vec4 south(0, 0, 1, 1);
  place *= frequency;
  if (place.x < corner.x || place.x >= corner.x + 1 || place.y < corner.y ||
      place.y >= corner.y + 1) {
    corner = glm::floor(place);
    for (int i = 0; i < 4; ++i) {
      const Hash hash = mix(seed, std::int64_t(corner.x) + i % 2, std::int64_t(corner.y) + i / 2);
      turns[i] = unit(hash << 24U) * 0.5F - 0.25F;
      phases[i] = unit(hash) + 4;
    }
  }
  const glm::vec2 inside(place - corner);
  const glm::vec2 share = inside * inside * (3.0F - 2.0F * inside);
  glm::vec4 wave(0);
  glm::vec4 slope(0);
  for (int i = 0; i < 4; ++i) {
    const float phase = ((inside.x - east[i]) * (across.x - across.y * turns[i]) +
                         (inside.y - south[i]) * (across.y + across.x * turns[i])) *
                            1.3F +
                        phases[i];
    const float saw = 2 * (phase - float(int(phase))) - 1;
    const float weight = std::abs(1 - east[i] - share.x) * std::abs(1 - south[i] - share.y);
    wave[i] = weight * (2 * std::abs(saw) - 1);
    slope[i] = weight * saw * (1 - std::abs(saw)) * 4;
  }
  return glm::vec2((wave[0] + wave[2]) + (wave[1] + wave[3]),
                   (slope[0] + slope[2]) + (slope[1] + slope[3])) *
         shown;
}

Gullies GullyNoise::at(glm::dvec2 place, glm::vec2 gradient, float depth) {
  Gullies gullies{0, 0};
  float weight = 0.6F;
  for (Octave& octave : octaves_) {
    const float slope = glm::length(gradient);
    if (slope == 0) break;
    const glm::vec2 across = perpendicular(gradient) / slope;
    const glm::vec2 wave = octave.ribs(place, across);
    const float steepness = depth * std::min(slope, 1.0F);
    gullies.height += wave.x * steepness * octave.height;
    gullies.crest += wave.x * weight * saturate(4 * steepness);
    gradient += across * (wave.y * steepness * 1.3F);  // the next octave runs down these flanks
    weight *= 0.6F;
  }
  return gullies;
}

float strata_at(float height, float relief, float hardness, Hash seed) {
  const float thickness = relief / beds_in_relief;
  const int bed = floor_to_int(height / thickness);
  const float up = height / thickness - float(bed);
  const Hash hash = mix(seed, bed);
  const float cliff = 0.3F + 0.4F * unit(hash);
  const float stepped = smoothstep(cliff - 0.16F, cliff + 0.16F, up);
  return (stepped - up) * thickness * hardness * (0.35F + 0.4F * unit(hash << 24U));
}

}  // namespace comarca
