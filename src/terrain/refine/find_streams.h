// Traces the streams that the solver's grid resolves.
#pragma once

#include "terrain/refine/streams.h"

namespace comarca {

/// Drained ground, whose grids all lie on the lattice of `height`.
struct StreamSite {
  const Field& height;
  const Grid<float>& lake_level;
  const Grid<float>& sediment;
  Grid<float> weakness;
  /// What each cell feeds the brooks, relative to the usual. May be empty.
  const Grid<float>& runoff;
  const std::vector<River>& rivers;
  float sea_level;    ///< metres, or `no_water`
  double brook_area;  ///< square metres that a stream must drain to hold water
  double unit_width;  ///< `RiverRules::width`
};

/// The streams of `site` on `kept`, a part of its lattice.
Streams find_streams(const StreamSite& site, const Lattice& kept, Seed seed);

}  // namespace comarca
