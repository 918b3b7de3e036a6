// Keeps erosion consistent with the rivers, lakes and plains that were planned before it.
#pragma once

#include "core/geometry/field.h"
#include "terrain/base/constraints.h"
#include "terrain/base/domain.h"
#include "terrain/hydrology/drainage.h"

namespace comarca {

/// The cells of the level strip that each planned river runs in, on one lattice. They are a
/// boundary condition of erosion: their heights are fixed, and they are outlets.
class RiverFloors {
 public:
  /// With `areas`, the sketched plains and lakes count as floors too.
  RiverFloors(const Waterways& planned, const Lattice& lattice, bool areas = true);

  /// Sets the floors' heights. Where a river is at sea level, the ground is only lowered.
  void pin(Grid<float>& height) const;
  /// Marks the floors as outlets, except where `height` is under the surface of a river above sea
  /// level.
  void mark(Mask& outlets, const Grid<float>& height) const;
  /// Sets `area` on each river's floor to that river's drainage area, in cells.
  void set_drainage_area(Grid<float>& area) const;

  /// Pins `height`, and returns its outlets: the rim, the sea and the floors.
  Mask pin_outlets(Grid<float>& height, float sea_level) const;

 private:
  struct Cell {
    int index;
    float surface;  ///< the height of the water
    float height;   ///< the height of the floor
    float area;     ///< drainage area in cells; 0 where there is no river
    bool tidal;     ///< whether the water is at or below sea level
  };
  std::vector<Cell> cells_;
};

/// A lower bound on the heights near the planned rivers and areas. Land must rise away from a
/// river, or streams would run beside it and not into it.
Field lowest_valley_sides(const Waterways& planned, const Domain& domain);

}  // namespace comarca
