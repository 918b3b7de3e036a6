// The size, relief and resolution of the map.
#pragma once

#include "core/geometry/period.h"
#include "core/pipeline/params.h"

#include <bit>

namespace comarca {

/// How far an endless world extends from the origin in each direction, in metres.
constexpr double endless_reach = 1e8;

/// The axes on which a map's opposite edges meet.
enum class Wrap : std::uint8_t { none, x, both };

/// The recipe's map settings. `describe` gives their meanings and limits.
struct MapParams {
  glm::dvec2 size{4096, 4096};  ///< metres
  double relief = 800;          ///< metres from the lowest possible height to the highest
  double floor = 0;             ///< the altitude of height 0, in metres
  int resolution = 1025;        ///< output samples along the longer side
  int grid = 513;               ///< simulation samples along the longer side
  bool endless = false;
  Wrap wrap = Wrap::none;

  bool wraps() const { return wrap != Wrap::none; }
  /// A wrapped side is rounded to whole cells of the solver.
  Period period() const;

  Box box() const {
    return {{0, 0}, glm::mix(size, period().size, glm::notEqual(period().size, glm::dvec2(0)))};
  }
  /// The bounds of the whole world.
  Box limits() const { return endless ? Box().grown(endless_reach) : box(); }
  /// The same, with all the copies of a wrapped map that may bear on it.
  Box land_limits() const { return period().grown(limits(), side()); }

  /// A wrapped map with the margin of its neighbours that is kept for sampling across its edges.
  Box with_margin() const { return period().grown(box(), side() / 8); }

  /// `lattice_over`, but where `area` is a whole wrapped map, the last samples lie on its edges.
  Lattice lattice_for(const Box& area, int samples) const;

  /// The lattice that the simulation runs on. It does not depend on `resolution`.
  Lattice solve_lattice() const;

  /// The size of the land that counts refer to: the map, or a region.
  glm::dvec2 tile() const { return endless ? glm::dvec2(side()) : box().size(); }

  /// The longer side, which is the width of an endless world's square regions.
  double side() const { return std::max(size.x, size.y); }
};

Params describe(MapParams& params);

}  // namespace comarca
