#pragma once

#include "core/field.h"
#include "erosion/drainage.h"
#include "land/constraints.h"
#include "land/domain.h"

namespace comarca {

/// The level strip that each planned river runs in, on one lattice. Its heights are fixed, and
/// water leaves the grid there.
class RiverFloors {
 public:
  /// With `areas`, the sketched plains and lakes count as floors too.
  RiverFloors(const Waterways& planned, const Lattice& lattice, bool areas = true);

  /// Sets their heights, except where a mouth lies in the sea already.
  void pin(Grid<float>& height) const;
  /// Marks their cells, except those that `height` has sunk under their river.
  void mark(Mask& outlets, const Grid<float>& height) const;
  /// Gives their cells the river's drainage area, in cells.
  void set_drainage_area(Grid<float>& area) const;

  /// Pins `height`, and returns its outlets: the rim, the sea and the floors.
  Mask pin_outlets(Grid<float>& height, float sea_level) const;

 private:
  struct Cell {
    int index;
    float surface;
    float height;
    float area;  ///< 0 where there is no river
    bool tidal;
  };
  std::vector<Cell> cells_;
};

/// How low the land near the planned rivers may be. It must rise away from them, or streams would
/// run beside them and not into them.
Field lowest_valley_sides(const Waterways& planned, const Domain& domain);

}  // namespace comarca
