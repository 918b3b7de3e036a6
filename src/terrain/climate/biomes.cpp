#include "terrain/climate/biomes.h"

#include "core/base/math.h"

namespace comarca {

List list_of(std::vector<Biome>* biomes) {
  return {biomes, [](Biome& biome) {
            return Param{"", "Biome", Choice(&biome, {biome_names.begin(), biome_names.end()})};
          }};
}

BiomeShares biome_shares(float temperature, float rain) {
  // Each border between biomes is a linear ramp. Its ends are in degrees Celsius, or in the aridity
  // index: rain over potential evaporation.
  const auto above = [](float value, float low, float high) {
    return saturate((value - low) / (high - low));
  };
  const float thawed = above(temperature, -5.4F, -4.6F);
  const float wooded = above(temperature, -0.7F, 0.7F);
  const float mild = above(temperature, 5, 7);
  const float hot = above(temperature, 19, 21);
  const float moisture = rain / potential_evaporation(temperature);
  const float grassy = wooded * above(moisture, 0.24F, 0.34F);
  const float moist = wooded * above(moisture, 0.62F, 0.78F);
  return {1 - thawed,
          thawed - wooded,
          moist * (1 - mild),
          moist * (mild - hot),
          (grassy - moist) * (1 - hot),
          wooded - grassy,
          (grassy - moist) * hot,
          moist * hot,
          0};
}

Biome biome_of(float temperature, float rain) {
  const BiomeShares shares = biome_shares(temperature, rain);
  // Unlike std::max_element, this vectorises in `biomes_of`.
  int best = 0;
  float most = shares[0];
  for (int i = 1; i < int(Biome::wetland); ++i) {
    best = shares[i] > most ? i : best;
    most = std::max(most, shares[i]);
  }
  return Biome(best);
}

Grid<Biome> biomes_of(const Grid<float>& temperatures, const Grid<float>& rains) {
  return map_grids([](float warmth, float rain) { return biome_of(warmth, rain); }, temperatures,
                   rains);
}

float share_of(const std::vector<Biome>& chosen, const BiomeShares& shares) {
  float sum = chosen.empty() ? 1 : 0;
  for (const Biome biome : chosen) sum += shares[int(biome)];
  return std::min(sum, 1.0F);
}

}  // namespace comarca
