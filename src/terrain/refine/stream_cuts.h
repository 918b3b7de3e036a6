// Samples the streams of every size that a lattice is fine enough to show.
#pragma once

#include "terrain/refine/streams.h"

namespace comarca {

/// What streams have done to the samples of a lattice. All lengths are metres.
struct StreamCuts {
  /// The depth of gullies and rills; negative on crests and the toes of slumps.
  Grid<float> valleys;
  Grid<float> channels;  ///< the depth of narrow beds and old courses, under those
  Grid<float> brooks;    ///< `brook_margin` plus the distance inside a brook's edge, and at least 0
};

/// How a recipe wants its streams cut.
struct CutRules {
  float strength;  ///< a factor on the depth of gullies and rills
  double widest;   ///< metres: no level of streams with larger cells is cut
  /// The heights to drain, if they are known more finely than the solver has them.
  Sampler ground{};
};

/// The streams of one solve over one lattice. Each level halves the cell of the one before, and
/// drains the ground that those have left, so it never moves them.
class StreamCutter {
 public:
  StreamCutter(const Streams& streams, CutRules rules, const Lattice& lattice);

  /// The cuts on a part of the lattice. They do not depend on the rest of it.
  StreamCuts cut(const Lattice& part) const;

 private:
  struct Level {
    double cell;  ///< metres
    Reaches rills;
  };

  Warp warp(double cell, int octaves, const Lattice& lattice) const;

  const Streams& streams_;
  CutRules rules_;
  std::vector<Level> levels_;  ///< from coarse to fine
};

}  // namespace comarca
