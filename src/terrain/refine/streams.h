// The streams of one solve that are too small to be rivers, as curves for any lattice to sample.
#pragma once

#include <set>
#include "core/geometry/tiled_field.h"
#include "terrain/base/constraints.h"
#include "terrain/refine/reaches.h"

namespace comarca {

/// The streams that the solver's grid resolves, and the grids from which finer ones are found.
struct Streams {
  Seed seed;
  Field height;          ///< metres
  Grid<float> room;      ///< metres that may be cut, without going under the water downstream
  Grid<float> weakness;  ///< see `Geology::weakness`
  Grid<float> wander;    ///< how freely channels wind, from 0 to 1
  Reaches valleys;       ///< gullies, the scars of slumps, and the V that the grid has rounded off
  Reaches channels;      ///< the narrow beds in those
  Reaches floodplains;   ///< the old courses of rivers
  Reaches crests;        ///< whose cut is the height that the grid has rounded off a ridge
  Reaches toes;          ///< of slumps, whose cut is the height by which they raise the ground
  Reaches brooks;        ///< whose cut is `brook_margin` plus the distance inside the water's edge
};

/// The most cells by which a stream winds from its reaches, east or south, where `wander` is 1.
constexpr double stream_swing_cells = 0.6;

/// Metres from a brook's edge within which its distance is known.
constexpr float brook_margin = 5;

/// One solve's share of a terrain's streams. The regions of an endless world fade into each other,
/// and a revision replaces what lay under it.
struct StreamLayer {
  std::shared_ptr<const Streams> streams;
  /// From 0 to 1, and 0 beyond the streams' lattice. If empty, it is 1 everywhere.
  Sampler weight{};
  bool replaces = false;  ///< whether the layers before it fade as it fades in
  /// Metres by which the layer and its weights are moved, in a copy of a wrapped map.
  glm::dvec2 shift{0};

  /// All the ground that its streams are known on.
  Box box() const { return moved(streams->height.lattice, shift).box(); }
};

inline std::size_t memory_use(const std::vector<StreamLayer>& layers) {
  std::size_t bytes = 0;
  std::set<const Streams*> counted;
  for (const StreamLayer& layer : layers) {
    const Streams& streams = *layer.streams;
    if (!counted.insert(&streams).second) continue;
    bytes += bytes_in(streams.height.values, streams.room, streams.weakness, streams.wander) +
             memory_use(streams.valleys) + memory_use(streams.channels) +
             memory_use(streams.floodplains) + memory_use(streams.crests) +
             memory_use(streams.toes) + memory_use(streams.brooks);
  }
  return bytes;
}

}  // namespace comarca
