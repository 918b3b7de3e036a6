// The finished ground as a function of position, which any lattice can sample.
#pragma once

#include "populate/ground/sampled_ground.h"
#include "populate/settlement/settlement.h"
#include "terrain/landforms/dunes.h"
#include "terrain/refine/detail.h"
#include "world/sample/brushes.h"

namespace comarca {

/// All that the finished ground is computed from: the solved terrain, what is built on it, and the
/// edits.
struct GroundSource {
  Seed seed;
  double relief;
  std::optional<Detail> detail;
  DuneParams dunes;
  std::shared_ptr<const Climate> climate;
  std::shared_ptr<const BaseLand> base;
  std::shared_ptr<const DrainedTerrain> terrain;
  std::shared_ptr<const Settlement> settlement;
  std::shared_ptr<const Edits> edits{};
  bool has_small_forms = true;  ///< the gullies, brooks and roughness of the refinement `streams`
};

/// The ground on any lattice. A sample depends only on the landscape, its position and the spacing,
/// so two lattices agree bit for bit where they overlap.
SampledGround sample_source(const GroundSource& source, const Lattice& lattice, Job& job);

/// The same without the small forms, which is quicker and enough to decide where forests grow.
SampledGround survey_ground(GroundSource source, const Lattice& lattice, Job& job);

/// The heights before small streams, river beds, earthworks and edits. The landscape needs no
/// settlement.
Grid<float> sample_natural_heights(const GroundSource& source, const Lattice& lattice);

/// The heights of the finished ground alone.
Grid<float> sample_heights(const GroundSource& source, const Lattice& lattice);

}  // namespace comarca
