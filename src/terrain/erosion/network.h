// The stream network that erosion deepens. It is the one chaotic part of erosion,
// so it reads no erosion slider and not the sea level: valleys stay in place when those change.
#pragma once

#include "core/pipeline/job.h"
#include "terrain/base/base_land.h"
#include "terrain/base/domain.h"
#include "terrain/hydrology/drainage.h"

namespace comarca {

/// A fraction of the relief. If there is a sea, base land lower than this is an outlet of the
/// network.
constexpr float deep_sea = 0.012F;

/// The stream network at one resolution.
struct NetworkLevel {
  Lattice lattice;
  Grid<float> base;  ///< the base land, from `planned_base`
  Drainage drainage;
  Grid<float> model;  ///< heights that `drainage` follows: the land's shape, but not its scale
};

/// From coarse to fine. Each level has the streams of the one before, and adds their tributaries.
using Network = std::vector<NetworkLevel>;

inline std::size_t memory_use(const Network& network) {
  std::size_t bytes = 0;
  for (const auto& [lattice, base, drainage, model] : network)
    bytes += bytes_in(base, model, drainage.receiver, drainage.run, drainage.order, drainage.area);
  return bytes;
}

/// What sets one method's network apart from another's.
struct NetworkRules {
  float bend_cells;        ///< how far each level warps the one before
  double bend_wavelength;  ///< cells
  float bump_height;       ///< of the drop over one cell: the bumps that gather new streams
  float response_length;   ///< map widths, in which a hillslope of the model nears its envelope
  float rock_contrast;     ///< how unevenly hard the model's rock is
  int coarse_steps;        ///< rounds of competition on each level that is coarser than a preview's
  int fine_steps;          ///< and on the others
};

/// Grows the stream network on each lattice of `plan_levels`.
Network grow_network(const NetworkRules& rules, Seed seed, float relief, bool has_sea,
                     const Domain& domain, const BaseLand& base, const Waterways& planned,
                     Job& job);

/// Samples the base land, lowered by the planned valleys.
Grid<float> planned_base(const BaseLand& base, const Waterways& planned, const Lattice& lattice);

/// The slope of a stream relative to a hillslope's, where `area` is its drainage area in hillslope
/// areas: Flint's law, with a concavity of 3/8.
inline float stream_steepness(float area) {
  const float fourth_root = std::sqrt(std::sqrt(1 + area));
  return 1 / (fourth_root * std::sqrt(fourth_root));
}

}  // namespace comarca
