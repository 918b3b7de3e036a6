// Biomes from temperature and rain, after Whittaker (1975).
#pragma once

#include <array>

#include "core/geometry/grid.h"
#include "core/pipeline/params.h"

namespace comarca {

enum class Biome : std::uint8_t {
  ice,
  tundra,
  taiga,
  forest,
  grassland,
  desert,
  savanna,
  rainforest,
  wetland  ///< only where a revision draws it
};

constexpr std::array<const char*, 9> biome_names{
    "ice", "tundra", "taiga", "forest", "grassland", "desert", "savanna", "rainforest", "wetland"};

/// The parameter binding of a list of biomes.
List list_of(std::vector<Biome>* biomes);

/// Potential evaporation in millimetres a year, at a mean temperature in degrees Celsius.
inline float potential_evaporation(float temperature) {
  constexpr int at_freezing = 300;  // millimetres a year
  constexpr int per_degree = 42;
  constexpr float least = 100.0F;
  return std::max(at_freezing + per_degree * temperature, least);
}

/// The fraction of the ground in each biome, indexed by `Biome`. The fractions add up to 1, and
/// blend across the borders between biomes.
using BiomeShares = std::array<float, biome_names.size()>;

/// `temperature` is the yearly mean in degrees Celsius, and `rain` is in millimetres a year.
BiomeShares biome_shares(float temperature, float rain);

/// The biome with the greatest share in this climate.
Biome biome_of(float temperature, float rain);
Grid<Biome> biomes_of(const Grid<float>& temperatures, const Grid<float>& rains);

/// The sum of the shares of the `chosen` biomes, or 1 if none is chosen.
float share_of(const std::vector<Biome>& chosen, const BiomeShares& shares);

}  // namespace comarca
