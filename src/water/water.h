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

  /// Square metres that a stream must drain to be a river, on a map of `area`.
  double least_area(double area) const { return 0.004 * area / (rivers * rivers); }
  /// The sea's height in metres, or `no_water`.
  float sea_height(double relief) const {
    return sea_level > 0 ? float(sea_level * relief) : no_water;
  }
};

Params describe(WaterParams& params);

/// The solved shape of the land with its water: all that a patch of ground is sampled from.
struct Terrain {
  Field height;     ///< may reach past `lattice`
  Lattice lattice;  ///< of the grids below
  Grid<float> lake_level;
  Fields fields;
  float sea_level = no_water;
  std::vector<Lake> lakes;
  std::vector<River> rivers;

  /// The level of the lake or sea at a place, which may be under the ground.
  float still_water_at(glm::dvec2 place) const {
    const glm::ivec2 cell = lattice.nearest(place);
    return std::max(sea_level, lake_level(cell.x, cell.y));
  }
};

struct WaterTask {
  WaterParams params;
  Hash seed;
  Lattice lattice;  ///< the part of the land that is the map; water leaves over its rim
  double relief;
  double map_area;
  bool silt_up;                    ///< fill the hollows that do not stay lakes
  const Trunks* trunks = nullptr;  ///< streams join these, which are not among the results
};

Terrain add_water(const Land& land, const WaterTask& task, Job& job);

}  // namespace comarca
