#include "terrain/detail.h"

namespace comarca {
namespace {

constexpr int gully_octaves = 4;
constexpr float beds_in_relief = 11;

/// A wave of sharp crests and V-shaped troughs, and its slope. Each lattice point around `place`
/// sends out parallel ribs with its own phase and a slight turn, as in Gabor noise (Lagae et al.
/// 2009), and the four are blended.
glm::vec2 ribs(glm::dvec2 place, glm::vec2 across, Hash seed) {
  const glm::dvec2 corner = glm::floor(place);
  const glm::vec2 inside(place - corner);
  const glm::vec2 share = inside * inside * (3.0F - 2.0F * inside);
  glm::vec2 sum(0);
  for (int i = 0; i < 4; ++i) {
    const int east = i % 2;
    const int south = i / 2;
    const Hash hash = mix(seed, std::int64_t(corner.x) + east, std::int64_t(corner.y) + south);
    const glm::vec2 turned = across + perpendicular(across) * (unit(hash << 24U) * 0.5F - 0.25F);
    const float phase = glm::dot(inside - glm::vec2(east, south), turned) * 1.3F + unit(hash) + 4;
    const float saw = 2 * (phase - float(int(phase))) - 1;
    const float weight = (east != 0 ? share.x : 1 - share.x) * (south != 0 ? share.y : 1 - share.y);
    sum += weight * glm::vec2(2 * std::abs(saw) - 1, saw * (1 - std::abs(saw)) * 4);
  }
  return sum;
}

}  // namespace

Gullies gullies_at(glm::dvec2 place, glm::vec2 gradient, float depth, double wavelength,
                   double spacing, Hash seed) {
  Gullies gullies{0, 0};
  float weight = 0.6F;
  for (int octave = 0; octave < gully_octaves; ++octave) {
    const auto shown = float(smoothstep(2.5, 5.0, wavelength / spacing));
    const float slope = glm::length(gradient);
    if (shown == 0 || slope == 0) break;
    const glm::vec2 across = perpendicular(gradient) / slope;
    const glm::vec2 wave = ribs(place / wavelength, across, seed + octave) * shown;
    const float steepness = depth * std::min(slope, 1.0F);
    gullies.height += wave.x * steepness * float(wavelength) * 0.2F;
    gullies.crest += wave.x * weight * saturate(4 * steepness);
    gradient += across * (wave.y * steepness * 1.3F);  // the next octave runs down these flanks
    wavelength /= 2.1;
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
