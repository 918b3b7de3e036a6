// Where brooks may run, for all that must keep out of them.
#pragma once

#include "terrain/refine/streams.h"

namespace comarca {

/// A straight piece of the strip that a brook winds in.
struct BrookStrip {
  std::array<glm::dvec3, 2> ends;
  double half_width;  ///< metres
};

/// The strips that begin in `area`.
std::vector<BrookStrip> brook_strips(const std::vector<StreamLayer>& layers, const Box& area);

}  // namespace comarca
