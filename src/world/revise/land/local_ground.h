// A working copy of the heights and lakes in a revision's zone.
#pragma once

#include "world/revise/revision_task.h"

namespace comarca {

/// All grids lie on `lattice`, which is the zone's. Heights are metres above the map's floor.
struct LocalGround {
  explicit LocalGround(const RevisionTask& task);

  Lattice lattice;
  float cell;  ///< metres between samples
  float sea_level;
  Grid<float> before;
  Grid<float> height;
  Grid<float> lake_before;  ///< the level of the lake over each cell, or `no_water`
  Grid<float> lake;         ///< the same now. A cell whose ground is higher than this is dry
  /// From 0 at the zone's guard to 1 well inside, so that broad forms fade out with no crease.
  Grid<float> fade;
  /// The same within a few cells, for the corrections that water needs.
  Grid<float> freedom;

  /// Sets a cell's height, as far as it is free.
  void set(int index, float metres) {
    if (freedom[index] > 0) height[index] = blend(height[index], metres, freedom[index]);
  }
  int index_at(glm::dvec2 place) const {
    const glm::ivec2 at = lattice.nearest(place);
    return height.index(at.x, at.y);
  }
  float height_at(glm::dvec2 place) const { return bilinear(height, lattice.cell_of(place)); }
  /// The level of the lake or sea that covers a cell, or `no_water`.
  float water_over(int index) const {
    const float level = std::max(lake[index], sea_level);
    return height[index] < level ? level : no_water;
  }
  /// The highest lake or sea within `radius` of a place, or `no_water`.
  float water_near(glm::dvec2 place, double radius) const;
  /// The cells that `belongs` accepts, in groups that touch side to side.
  std::vector<std::vector<int>> connected_parts(const std::function<bool(int)>& belongs) const;
};

/// Writes the heights and lakes back into the terrain, derives its fields anew where they changed,
/// and records the change in `task`.
void store_ground(const LocalGround& ground, RevisionTask& task);

}  // namespace comarca
