// The sea, lakes and rivers of a land, and what its drainage says about the ground.
#pragma once

#include "core/fields.h"
#include "core/job.h"
#include "core/params.h"
#include "erosion/erosion.h"
#include "water/rivers.h"

namespace comarca {

struct WaterParams {
  double sea_level = 0.08;
  double rivers = 0.5;
  double lakes = 0.7;
  double river_width = 7;
  double meander = 0.7;
  double catchment = 0;

  /// Square metres that a stream must drain to be a river, on a map of this size.
  double least_area(glm::dvec2 size) const {
    constexpr double least_share = 0.004;  // of the map, with `rivers` at 1
    if (catchment > 0) return catchment * 1e6 / square(2 * rivers);
    return least_share * (size.x * size.y) / (rivers * rivers);
  }
  /// The sea's height in metres, or `no_water`.
  float sea_height(double relief) const {
    return sea_level > 0 ? float(sea_level * relief) : no_water;
  }
};

Params describe(WaterParams& params);

/// The solved shape of the land with its water: all that a patch of ground is sampled from.
struct Terrain {
  Field height;     ///< may reach past `lattice`
  bool reshaped;    ///< as in `Land`
  Lattice lattice;  ///< of the grids below
  Grid<float> lake_level;
  Fields fields;
  float sea_level = no_water;
  std::vector<Lake> lakes;
  std::vector<River> rivers;
  Grid<std::uint8_t> dry{};  ///< as in `Land`

  float still_water_in(glm::ivec2 cell) const {
    const bool is_dry = !dry.empty() && dry(cell.x, cell.y) != 0;
    return std::max(is_dry ? no_water : sea_level, lake_level(cell.x, cell.y));
  }

  /// The level of the lake or sea at a place, which may be under the ground.
  float still_water_at(glm::dvec2 place) const { return still_water_in(lattice.nearest(place)); }
};

std::size_t memory_use(const Terrain& terrain);

/// The planned rivers, from where they are large enough to show.
std::vector<River> visible_rivers(const WaterParams& params, glm::dvec2 tile,
                                  const Waterways& planned);

/// `runoff` is what each cell of the land feeds the rivers; empty if all feed them alike.
Terrain add_water(const WaterParams& params, Hash seed, double relief, const Domain& domain,
                  const Land& land, const Waterways& planned, const Grid<float>& runoff, Job& job);

}  // namespace comarca
