// The pipeline from a recipe to a solved region.
#pragma once

#include "core/pipeline/pipeline.h"
#include "recipe/recipe.h"
#include "world/sample/ground_source.h"

namespace comarca {

/// What is decided before a solve. A stage reads only the part that it needs, so changing another
/// part does not rerun it.
struct Constraints {
  Lazy<Coastline> coastline;
  /// The samples on which stretched noise must span the whole relief. Without them it is not
  /// stretched.
  std::optional<Lattice> stretched_over;
  Lazy<Waterways> waterways;
  Lazy<Sites> sites;
  std::vector<glm::dvec2> villages{};  ///< those placed by hand in this domain
};

/// The stages' results, none of which is made until it is asked for.
struct Solution {
  Lazy<BaseLand> base;
  Lazy<Climate> climate;
  Lazy<DrainedTerrain> terrain;
  Lazy<Settlement> settlement;
};

/// Base land, climate, erosion, water and settlement, for a bounded map and an endless region
/// alike.
Solution solve(const Recipe& recipe, const Domain& domain, const Constraints& constraints,
               const Pipeline& pipeline);

/// The stages after erosion, for those who reshape the eroded `land` first.
Solution solve_on(const Recipe& recipe, const Domain& domain, const Constraints& constraints,
                  const Lazy<ErodedHeights>& land, const Pipeline& pipeline);

/// The first stage by itself, for those who plan constraints on the base land.
Lazy<BaseLand> base_land(const Recipe& recipe, const Lazy<Coastline>& coastline,
                         const std::optional<Lattice>& stretched_over, const Pipeline& pipeline);

/// The volcanoes that the recipe scatters and sketches.
VolcanoField volcanoes_of(const Recipe& recipe);

/// The strokes that shape the land, which are all but the roads.
Lazy<Sketch> sketch_of(const Recipe& recipe, const Pipeline& pipeline);

inline Strokes landform_strokes(const Recipe& recipe) {
  return recipe.sketch.shown([](StrokeKind kind) { return kind != StrokeKind::road; });
}

/// Sketched strokes, each followed by all of its copies that may shape a wrapped map.
inline Strokes with_copies(const Strokes& strokes, const MapParams& map) {
  constexpr double reach = 0.75;  // map widths: the solved land's, and a stroke's foothills
  return strokes.repeated(map.period(), map.period().grown(map.box(), reach * map.side()));
}

inline Strokes sketched_roads(const Recipe& recipe) {
  return recipe.sketch.shown([](StrokeKind kind) { return kind == StrokeKind::road; });
}

Lazy<Climate> climate_over(const Recipe& recipe, const Lazy<BaseLand>& base, const Lattice& lattice,
                           const Pipeline& pipeline);

Lazy<GroundSource> ground_source_of(const Recipe& recipe, const Solution& solution,
                                    const Pipeline& pipeline);

/// The last stage. Forests spread from region to region, so they grow on a landscape that may be
/// joined from several solutions, and whose terrain lies on `lattice`.
Lazy<Woods> grow_forests(const Recipe& recipe, const ForestDomain& domain, const Solution& solution,
                         const Lattice& lattice, const Pipeline& pipeline);

}  // namespace comarca
