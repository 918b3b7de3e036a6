// Blends the streams of a terrain's regions and revisions.
#pragma once

#include "terrain/refine/detail.h"
#include "terrain/refine/stream_cuts.h"

namespace comarca {

/// The streams of all the terrain's layers over one lattice.
class LayeredCuts {
 public:
  LayeredCuts(const RefinementTask& task, const Lattice& lattice);

  /// The cuts on a part of that lattice.
  StreamCuts cut(const Lattice& lattice) const;

 private:
  struct Layer {
    const StreamLayer& layer;
    StreamCutter cutter;
  };

  std::vector<Layer> layers_;
};

}  // namespace comarca
