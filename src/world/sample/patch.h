// Any rectangle of a region at any spacing. A sample depends only on the region, its position and
// the spacing, so two patches agree bit for bit where they overlap.
#pragma once

#include "world/region.h"

namespace comarca {

/// The part of an earlier patch that an edit changed.
struct PatchUpdate {
  std::weak_ptr<const SampledGround> of;
  Lattice part;
};

struct Patch {
  std::shared_ptr<const SampledGround> ground{};
  std::shared_ptr<const Grid<Weights>> weights{};
  std::shared_ptr<const std::vector<Tree>> trees{};
  std::optional<PatchUpdate> update{};
};

SampledGround sample_ground(const Region& region, const Lattice& lattice, Job& job);
Grid<Weights> sample_weights(const Region& region, const SampledGround& ground);
Grid<CoverDensity> sample_cover(const Region& region, const SampledGround& ground,
                                const Grid<Weights>& weights);

/// How much of the ground under a forest its crowns hide, from 0 to 1. Sparse shrubs hide little.
float crown_closure(const Recipe& recipe);

}  // namespace comarca
