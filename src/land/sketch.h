// The sketch as broad forms in the base land, for erosion to carve like any others.
#pragma once

#include "core/field.h"
#include "core/stroke.h"
#include "land/volcanoes.h"

namespace comarca {

/// The ground of a plain, a lake or a sea.
struct Area {
  StrokeKind kind;
  float level;        ///< metres
  Field distance;     ///< metres from its edge, negative inside. The edge wanders round the outline
  glm::dvec2 middle;  ///< the place that is farthest inside

  float distance_at(glm::dvec2 place) const {
    constexpr float far = 1e9F;
    return distance.lattice.box().contains(place) ? distance.at(place) : far;
  }
};

/// A lake's shore lies within this many map widths of its edge, where its rim stands.
constexpr double lake_rim = 0.035;

/// A sketched river's valley reaches this many map widths to either side.
constexpr double river_gap = 0.09;

/// The strokes that shape the land, with heights in metres above the map's floor.
struct Sketch {
  std::vector<Stroke> strokes;
  std::vector<std::shared_ptr<const Area>> areas;  ///< for each stroke; null for lines and points
  Hash seed;
  double side;  ///< metres across the map
};

Sketch prepare_sketch(const Strokes& strokes, Hash seed, double side, const Box& limits,
                      double floor, double relief);

/// The volcanoes among the strokes. `crater` is a share of the width.
std::vector<Volcano> sketched_volcanoes(const Strokes& strokes, Hash seed, double crater,
                                        double floor, double relief);

/// Bends `height`, on a coarse lattice, toward the strokes. Returns the share of the land's finer
/// forms that is kept at each sample.
Grid<float> bend_to_sketch(const Sketch& sketch, const Lattice& lattice, Grid<float>& height);

}  // namespace comarca
