// The water stage: adds the sea, lakes, rivers and drainage fields to the eroded heights.
#pragma once

#include "core/pipeline/job.h"
#include "core/pipeline/params.h"
#include "terrain/base/fields.h"
#include "terrain/erosion/erosion.h"
#include "terrain/geology/districts.h"
#include "terrain/refine/streams.h"
#include "terrain/water/rivers.h"

namespace comarca {

/// The recipe's water settings. `describe` gives their meanings, units and limits.
struct WaterParams {
  double sea_level = 0.08;
  double rivers = 0.5;
  double lakes = 0.7;
  double river_width = 7;
  double meander = 0.7;
  double catchment = 0;
  double banks = 0;
  double brooks = 0.5;

  /// The drainage area, in square metres, from which a stream is a river on a map of `size`.
  double least_area(glm::dvec2 size) const {
    constexpr double least_share = 0.004;  // of the map, with `rivers` at 1
    if (catchment > 0) return catchment * 1e6 / square(2 * rivers);
    return least_share * (size.x * size.y) / (rivers * rivers);
  }
  /// The drainage area, in square metres, from which a stream holds water.
  double brook_area() const {
    constexpr double least = 12500;  // with `brooks` at 1
    constexpr double never = 1e30;
    return brooks > 0 && rivers > 0 ? least / square(brooks) : never;
  }
  /// The sea's height in metres, or `no_water`.
  float sea_height(double relief) const {
    return sea_level > 0 ? float(sea_level * relief) : no_water;
  }
};

Params describe(WaterParams& params);

/// The solved heights with their sea, lakes, rivers and fields: all that a patch of ground is
/// sampled from.
struct DrainedTerrain {
  Field height;            ///< metres; may extend beyond `lattice`
  bool reshaped;           ///< as in `ErodedHeights::reshaped`
  Lattice lattice;         ///< the lattice of the grids below
  Grid<float> lake_level;  ///< the height of the lake's surface, or `no_water`
  Fields fields;
  float sea_level = no_water;
  std::vector<Lake> lakes;
  std::vector<River> rivers;
  Grid<std::uint8_t> dry{};  ///< as in `ErodedHeights::dry`
  std::vector<StreamLayer> streams{};
  bool has_banks = false;  ///< whether `WaterParams::banks` is above 0

  /// The level of the lake or sea in a cell, which may be under the ground, or `no_water`.
  float still_water_in(glm::ivec2 cell) const {
    const bool is_dry = !dry.empty() && dry(cell.x, cell.y) != 0;
    return std::max(is_dry ? no_water : sea_level, lake_level(cell.x, cell.y));
  }

  /// `still_water_in` for the cell nearest to `place`.
  float still_water_at(glm::dvec2 place) const { return still_water_in(lattice.nearest(place)); }

  /// `still_water_at` for each sample of a lattice.
  Grid<float> still_water_on(const Lattice& samples) const;
};

std::size_t memory_use(const DrainedTerrain& terrain);

/// The planned rivers that should be shown. Trunk rivers are trimmed to begin where they are wide
/// enough, and only drawn rivers remain if `params.rivers` is 0.
std::vector<River> visible_rivers(const WaterParams& params, glm::dvec2 tile,
                                  const Waterways& planned);

/// Finds the lakes, traces the rivers and publishes the drainage fields. `runoff` weights each
/// cell's contribution to the rivers; if it is empty, all cells contribute equally. With a
/// `geology`, it also finds the smaller streams.
DrainedTerrain add_water(const WaterParams& params, Seed seed, double relief, const Domain& domain,
                         const ErodedHeights& land, const Waterways& planned,
                         const Grid<float>& runoff, const std::optional<Geology>& geology,
                         Job& job);

}  // namespace comarca
