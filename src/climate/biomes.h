// Biomes from temperature and rain, after Whittaker (1975).
#pragma once

#include <array>

#include "core/params.h"

namespace comarca {

enum class Biome : std::uint8_t {
  ice,
  tundra,
  taiga,
  forest,
  grassland,
  desert,
  savanna,
  rainforest
};

constexpr std::array<const char*, 8> biome_names{"ice",       "tundra", "taiga",   "forest",
                                                 "grassland", "desert", "savanna", "rainforest"};

/// Describes a list of biomes.
List list_of(std::vector<Biome>* biomes);

/// Millimetres a year that could evaporate at a mean temperature in degrees Celsius.
inline float potential_evaporation(float temperature) {
  return std::max(300 + 42 * temperature, 100.0F);
}

/// How much of the ground each biome holds. They add up to 1, and mingle at their borders.
using BiomeShares = std::array<float, biome_names.size()>;

BiomeShares biome_shares(float temperature, float rain);

/// The one with the greatest share.
Biome biome_of(float temperature, float rain);

/// The sum of the shares of the `chosen` biomes, or 1 if none is chosen.
float share_of(const std::vector<Biome>& chosen, const BiomeShares& shares);

}  // namespace comarca
