// The parameters, inputs and result that all erosion stages share.
#pragma once

#include "core/pipeline/job.h"
#include "terrain/base/base_land.h"
#include "terrain/base/domain.h"
#include "terrain/base/fields.h"

namespace comarca {

enum class ErosionMethod : std::uint8_t { incision, steady_state, fluvial };

/// The recipe's erosion settings. `describe` gives their meanings and limits.
struct ErosionParams {
  bool enabled = true;
  ErosionMethod method = ErosionMethod::incision;
  double strength = 0.6;
  double valley_size = 500;  ///< metres
  double rock_size = 700;    ///< metres
  double talus_angle = 38;   ///< degrees
  double sediment = 0.5;
  double soil = 0.5;
  double strata = 0.15;
  double basins = 0.5;
  double steepen_above = 0;

  /// The factor by which to steepen every slope, in land of this `relief` whose ranges lie `scale`
  /// metres apart. Slopes at the talus angle could not climb a great relief in that distance.
  double steepening(double relief, double scale) const {
    return steepen_above > 0 ? std::max(relief / (steepen_above * scale), 1.0) : 1.0;
  }
};

Params describe(ErosionParams& params);

/// The eroded heights on the solver's grid, before water is added. Each landform stage takes and
/// returns one.
struct ErodedHeights {
  Field height;   ///< metres; may reach a little past the domain
  Fields fields;  ///< on the lattice of `height`
  /// False while the heights are still the base land's own, which can be sampled more finely.
  bool reshaped = true;
  /// Places where water soaks away, so that the depressions around them stay dry.
  std::vector<glm::dvec2> sinks{};
  /// 1 where the sea does not reach, however low the ground. Empty if there is no such place.
  Grid<std::uint8_t> dry{};
};

inline std::size_t memory_use(const ErodedHeights& land) {
  return bytes_in(land.height.values, land.dry) + memory_use(land.fields);
}

/// The inputs that the steps of erosion share.
struct ErosionTask {
  const ErosionParams& params;
  Seed seed;
  float relief;     ///< metres
  float sea_level;  ///< metres, or `no_water`
  const Domain& domain;
  const BaseLand& base_land;
  const Waterways& planned;  ///< rivers and lakes that were decided before erosion

  /// Samples the base land, lowered by the planned valleys.
  Grid<float> base(const Lattice& lattice) const;
};

}  // namespace comarca
