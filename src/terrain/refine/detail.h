// What is added to the solver's heights when the ground is sampled.
#pragma once

#include "terrain/geology/districts.h"
#include "terrain/water/water.h"

namespace comarca {

enum class RefinementMethod : std::uint8_t { noise, streams };

/// The recipe lists these under `erosion`. `describe` gives their meanings and limits.
struct DetailParams {
  RefinementMethod method = RefinementMethod::noise;
  double detail = 0.5;
  double ledges = 0;
  double roughness = 0.5;
};

Params describe(DetailParams& params);

/// The inputs of a refinement that come from the recipe.
struct Detail {
  DetailParams params;
  double strata;         ///< 0 to 1: strength of the thick beds, which form cliffs and benches
  double known_spacing;  ///< metres between the samples of the solver's finest grid, or of an
                         ///< imported file
  bool is_imported;
  Geology geology;
};

inline auto members_of(const Detail& detail) {
  const auto& [params, strata, known_spacing, is_imported, geology] = detail;
  return std::tie(params, strata, known_spacing, is_imported, geology);
}

/// Loose material on the ground, each as a share from 0 to 255.
struct Deposits {
  std::uint8_t gravel;
  std::uint8_t mud;
};

/// The ground on one lattice, before rivers and people have shaped it.
struct NaturalGround {
  Grid<float> height;     ///< metres
  Grid<float> curvature;  ///< as the field of that name
  // These are empty unless the refinement has streams.
  Grid<float> in_brook{};  ///< metres inside the edge of a brook; negative on land
  Grid<float> gravel{};    ///< from 0 to 1
  Grid<float> mud{};
};

/// The ground with no refinement: `unrefined` or, if that is empty, the solver's heights.
NaturalGround unrefined_ground(const Sampler& unrefined, const DrainedTerrain& terrain,
                               const Lattice& lattice);

/// What a refinement reads.
struct RefinementTask {
  const Detail& detail;
  double relief;  ///< metres
  const DrainedTerrain& terrain;
  Sampler unrefined;  ///< the heights of land that is not `DrainedTerrain::reshaped`
};

/// Gives the ground on a part of the lattice that it was made for. `wild`, from 0 to 1, fades the
/// small forms where people have levelled the ground. If it is empty there are none at all, and the
/// result is quick.
using Refiner = std::function<NaturalGround(const Lattice& part, const Grid<float>& wild)>;

/// Prepares a refiner for the parts of a lattice. For parts with an empty `wild`, the lattice may
/// be empty.
using Refine = Refiner (*)(const RefinementTask& task, const Lattice& lattice);

}  // namespace comarca
