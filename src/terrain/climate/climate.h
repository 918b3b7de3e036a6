// Yearly mean temperature and rainfall, with orographic rain and rain shadows.
#pragma once

#include "core/geometry/field.h"
#include "terrain/base/base_land.h"
#include "terrain/climate/biomes.h"

namespace comarca {

/// The recipe's climate settings. `describe` gives their meanings and limits.
struct ClimateParams {
  double temperature = 12;  ///< degrees Celsius at height 0
  double lapse_rate = 6.5;  ///< degrees Celsius lost per kilometre of height
  double gradient = 0;      ///< degrees Celsius lost per 10 km northward
  double rain = 1000;       ///< millimetres a year on open lowland
  double wind = 270;        ///< the compass bearing that the wind comes from, in degrees
  double shadow = 0.5;      ///< strength of orographic rain and rain shadow, 0 to 1
  double runoff = 0;        ///< how much rivers depend on the rain, 0 to 1
  double poles = 0;  ///< degrees Celsius lost from the map's middle to its north and south edges

  /// The unit vector that the wind blows toward.
  glm::dvec2 downwind() const { return direction(wind / 360 + 0.25); }
};

Params describe(ClimateParams& params);

/// The climate that a revision gives to a part of the land, whatever its height.
struct ImposedClimate {
  Field share;  ///< from 0, as it is beyond this field, to 1
  Biome biome;
  float temperature;  ///< degrees Celsius
  float rain;         ///< millimetres a year
};

/// Rain and temperature over an area. Both fields are functions of position alone, so overlapping
/// solves of one world agree on them.
struct Climate {
  Field rain;              ///< millimetres a year
  Field base_temperature;  ///< degrees Celsius that the air would have at height 0
  glm::dvec2 downwind;
  float lapse_rate;  ///< degrees Celsius lost per metre of height
  /// Whether it runs from pole to pole. The ground and the trees then follow its biomes, even where
  /// their rules name none.
  bool has_belts = false;
  std::vector<std::shared_ptr<const ImposedClimate>> imposed{};  ///< later ones win
  /// Set if the ground looks the same wherever it rains less: the usual millimetres a year, which
  /// then stand for the local rain in `aridity_at`.
  std::optional<float> apparent_rain{};

  /// The yearly mean temperature, in degrees Celsius, on ground of the given heights.
  Grid<float> temperatures(const Lattice& lattice, const Grid<float>& height) const;
  /// The rain at each sample, in millimetres a year.
  Grid<float> rains(const Lattice& lattice) const;
  /// The same for one place, whose ground is at `height`.
  float temperature_at(glm::dvec2 place, float height) const;
  float rain_at(glm::dvec2 place) const;
  /// 1 in a hot desert, and 0 where the land is moist or cold.
  float aridity_at(glm::dvec2 place, float height) const;
};

inline std::size_t memory_use(const Climate& climate) {
  return bytes_in(climate.rain.values, climate.base_temperature.values);
}

/// Computes a climate that covers `lattice`. `relief` and `sea_level` are in metres.
/// `ground_shows_it` says whether any layer follows the biomes.
Climate find_climate(const ClimateParams& params, Seed seed, const Box& map, double relief,
                     float sea_level, const Lattice& lattice, const BaseLand& base,
                     bool ground_shows_it);

/// The runoff (rain that does not evaporate) at each sample, relative to a mild, wet land's.
Grid<float> runoff_of(const Climate& climate, const Field& height);

}  // namespace comarca
