// Temperature and rain.
#pragma once

#include "core/field.h"
#include "land/base.h"

namespace comarca {

struct ClimateParams {
  double temperature = 12;
  double lapse_rate = 6.5;
  double gradient = 0;
  double rain = 1000;
  double wind = 270;
  double shadow = 0.5;
  double runoff = 0;

  /// The unit vector that the wind blows toward.
  glm::dvec2 downwind() const { return direction(wind / 360 + 0.25); }
};

Params describe(ClimateParams& params);

/// Both fields are functions of position alone, so all windows of a world agree on them.
struct Climate {
  Field rain;              ///< millimetres a year
  Field base_temperature;  ///< degrees Celsius that the air would have at height 0
  glm::dvec2 downwind;
  float lapse_rate;  ///< degrees for each metre of height

  /// The yearly mean on ground of the given heights.
  Grid<float> temperatures(const Lattice& lattice, const Grid<float>& height) const;
  Grid<float> rains(const Lattice& lattice) const {
    return resample(rain.values, rain.lattice, lattice, Filter::smooth);
  }
};

inline std::size_t memory_use(const Climate& climate) {
  return bytes_in(climate.rain.values, climate.base_temperature.values);
}

/// `sea_level` is a height. The climate covers `lattice`.
Climate find_climate(const ClimateParams& params, Hash seed, const Box& map, double relief,
                     float sea_level, const Lattice& lattice, const BaseLand& base);

/// The water that runs off each sample, against that of a mild, wet land.
Grid<float> runoff_of(const Climate& climate, const Field& height);

}  // namespace comarca
