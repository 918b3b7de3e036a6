#pragma once

#include "settlement/settlement.h"
#include "surface/dunes.h"
#include "surface/edits.h"
#include "surface/ground.h"

namespace comarca {

/// Forms that are finer than the solver's grid. The recipe lists them under `erosion`.
struct DetailParams {
  double detail = 0.5;
  double ledges = 0;
};

Params describe(DetailParams& params);

/// What sampling adds to eroded land.
struct Detail {
  DetailParams params;
  double strata;
  double grid_spacing;  ///< metres: of the solver's finest grid
};

inline auto members_of(const Detail& detail) {
  const auto& [params, strata, grid_spacing] = detail;
  return std::tie(params, strata, grid_spacing);
}

/// The solved land, with all that its ground is a function of.
struct Landscape {
  Hash seed;
  double relief;
  std::optional<Detail> detail;
  DuneParams dunes;
  std::shared_ptr<const Climate> climate;
  std::shared_ptr<const BaseLand> base;
  std::shared_ptr<const Terrain> terrain;
  std::shared_ptr<const Settlement> settlement;
  std::shared_ptr<const Edits> edits{};
};

/// The ground on any lattice. A sample depends only on the landscape, its position and the spacing,
/// so two lattices agree bit for bit where they overlap.
Ground sample_landscape(const Landscape& landscape, const Lattice& lattice, Job& job);

/// The heights before river beds, earthworks and edits. The landscape needs no settlement.
Grid<float> sample_natural_heights(const Landscape& landscape, const Lattice& lattice);

/// The heights of the finished ground alone.
Grid<float> sample_heights(const Landscape& landscape, const Lattice& lattice);

}  // namespace comarca
