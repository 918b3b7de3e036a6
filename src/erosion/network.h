// Where the streams run. This is the one part of erosion in which a small cause can have a large
// effect, so it reads no erosion slider and not the sea's level: valleys stay where they are under
// those.
#pragma once

#include "core/job.h"
#include "erosion/drainage.h"
#include "land/base.h"
#include "land/domain.h"

namespace comarca {

/// Shares of the relief. If there is a sea, water leaves the network where the base land is lower
/// than this.
constexpr float deep_sea = 0.012F;

struct NetworkLevel {
  Lattice lattice;
  Grid<float> base;  ///< as `planned_base` gives it
  Drainage drainage;
  Grid<float> model;  ///< the heights that it drains: the land's shape, but not its scale
};

/// From coarse to fine. Each level has the streams of the one before, and adds their tributaries.
using Network = std::vector<NetworkLevel>;

inline std::size_t memory_use(const Network& network) {
  std::size_t bytes = 0;
  for (const auto& [lattice, base, drainage, model] : network)
    bytes += bytes_in(base, model, drainage.receiver, drainage.run, drainage.order, drainage.area);
  return bytes;
}

Network grow_network(Hash seed, float relief, bool has_sea, const Domain& domain,
                     const BaseLand& base, const Waterways& planned, Job& job);

/// The base land with the planned valleys in it.
Grid<float> planned_base(const BaseLand& base, const Waterways& planned, const Lattice& lattice);

/// How steep a stream that drains `area` hillslopes is against a hillslope: Flint's law, with a
/// concavity of 3/8.
inline float stream_steepness(float area) {
  const float fourth_root = std::sqrt(std::sqrt(1 + area));
  return 1 / (fourth_root * std::sqrt(fourth_root));
}

}  // namespace comarca
