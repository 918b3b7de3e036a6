// Trunk rivers as a boundary condition. Their valleys are functions of position, so regions that
// are solved apart agree on them.
#pragma once

#include <vector>

#include "core/grid.h"
#include "core/lattice.h"
#include "water/rivers.h"

namespace comarca {

/// A smooth dip such as a glacier leaves. The valley's own shape gives its lake a shoreline.
struct Basin {
  glm::dvec2 centre;
  double radius;
  float depth;
};

/// A basin's shore lies within this many radii.
constexpr double basin_reach = 1.6;

/// The rivers that are planned before any region is solved, and the lakes on them.
struct Trunks {
  std::vector<River> rivers;
  std::vector<Basin> basins;
  double unit_width = 1;  ///< of a river that drains one square kilometre
  double sea_level = 0;
};

/// The nearest trunk.
struct Bank {
  float distance;  ///< from the water's edge; negative in the water
  float surface;   ///< `no_water` if none is within reach
  float width;
};
Grid<Bank> nearest_banks(const Trunks& trunks, const Lattice& lattice, double reach);

/// How far to lower `base` for valleys that are `reach` metres from river to rim.
Grid<float> valley_depths(const Trunks& trunks, const Lattice& lattice, const Grid<float>& base,
                          double reach);

/// The level strip that each trunk runs in. Its heights are fixed, and water leaves the grid there.
class Floors {
 public:
  /// No floors if `trunks` is null.
  Floors(const Trunks* trunks, const Lattice& lattice);

  /// Sets their heights, except where a mouth lies in the sea already.
  void pin(Grid<float>& height) const;
  /// Marks their cells, except those that `height` has sunk under their river.
  void mark(Mask& outlets, const Grid<float>& height) const;
  /// Gives their cells the trunk's drainage area.
  void water(Grid<float>& area) const;

 private:
  struct Cell {
    int index;
    float surface;
    float height;
    float area;
    bool tidal;
  };
  std::vector<Cell> cells_;
};

}  // namespace comarca
