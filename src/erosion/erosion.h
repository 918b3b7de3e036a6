// Carves valleys into the base land.
#pragma once

#include "core/fields.h"
#include "core/job.h"
#include "land/base.h"
#include "land/domain.h"

namespace comarca {

enum class ErosionMethod : std::uint8_t { incision, steady_state };

struct ErosionParams {
  bool enabled = true;
  ErosionMethod method = ErosionMethod::incision;
  double strength = 0.6;
  double valley_size = 500;
  double talus_angle = 38;
  double sediment = 0.5;
  double soil = 0.5;
  double strata = 0.15;
  double basins = 0.5;
  double steepen_above = 0;

  /// The factor on the grade of every slope in land of this `relief` whose ranges lie `scale`
  /// metres apart. Slopes at the talus angle alone could not climb a great relief in that distance.
  double steepening(double relief, double scale) const {
    return steepen_above > 0 ? std::max(relief / (steepen_above * scale), 1.0) : 1.0;
  }
};

Params describe(ErosionParams& params);

/// The land on the solver's grid.
struct Land {
  Field height;   ///< metres; may reach a little past the domain
  Fields fields;  ///< on the same samples
  /// If not, the heights are the base land's own, and it can give finer ones.
  bool reshaped = true;
  /// Places where water soaks away, so that the hollows round them stay dry.
  std::vector<glm::dvec2> sinks{};
  /// 1 where the sea does not reach, however low the ground; empty for nowhere.
  Grid<std::uint8_t> dry{};
};

inline std::size_t memory_use(const Land& land) {
  return bytes_in(land.height.values, land.dry) + memory_use(land.fields);
}

/// All that the parts of erosion read.
struct ErosionTask {
  const ErosionParams& params;
  Hash seed;
  float relief;
  float sea_level;  ///< metres, or `no_water`
  const Domain& domain;
  const BaseLand& base_land;
  const Waterways& planned;

  /// The base land with the planned valleys in it.
  Grid<float> base(const Lattice& lattice) const;
};

}  // namespace comarca
