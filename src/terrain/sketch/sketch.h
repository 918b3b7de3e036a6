// Applies the user's sketch to the base land as broad forms, which erosion then carves.
#pragma once

#include <functional>

#include "core/geometry/field.h"
#include "core/geometry/seed.h"
#include "core/geometry/stroke.h"
#include "terrain/base/volcanoes.h"

namespace comarca {

/// A sketched plain, lake or sea, as a level and a signed distance field.
struct Area {
  StrokeKind kind;
  float level;          ///< metres
  Field distance;       ///< metres from its edge, negative inside. Noise displaces the edge
  glm::dvec2 middle;    ///< the place that is farthest inside
  float steepness = 1;  ///< the factor on its banks' grade: 1 or `steep_banks`
  float skirt = 0;      ///< metres over which lower land rises to steep banks

  bool is_steep() const { return steepness > 1; }

  /// The signed distance to the edge in metres, or a huge value outside the distance field.
  float distance_at(glm::dvec2 place) const {
    constexpr float far = 1e9F;
    return distance.lattice.box().contains(place) ? distance.at(place) : far;
  }
  /// Like `distance_at`, but it goes on growing beyond the distance field.
  float distance_beyond(glm::dvec2 place) const;
  /// The distance by which banks are shaped. Outside the edge it grows `steepness` times as fast,
  /// and beyond the distance field `steep_banks` times, so that no bank ends in a cliff.
  float bank_distance(glm::dvec2 place) const;
  /// A box that contains the area and its banks.
  Box bank_box() const;
};

/// An area shapes the land within this many map widths of its outline.
constexpr double area_skirt = 0.2;

/// The greatest grade at which the usual banks fall away from a plain, or from a lake's rim.
constexpr float bank_grade_limit = 0.3F;

/// The banks of a mountain lake or an island are this many times as steep as usual, and their rim
/// is narrower by the same factor.
constexpr float steep_banks = 2.5F;

/// A lake's shore lies within this many map widths of its edge, where its rim stands.
constexpr double lake_rim = 0.035;

/// A sketched river's valley reaches this many map widths to either side.
constexpr double river_valley_reach = 0.09;

/// The strokes that shape the land, with heights in metres above the map's floor.
struct Sketch {
  std::vector<Stroke> strokes;
  std::vector<std::shared_ptr<const Area>> areas;  ///< for each stroke; null for lines and points
  Seed seed;
  double side;                 ///< metres across the map
  Box limits{};                ///< the extent of the world
  std::vector<Field> uncut{};  ///< for each stroke that is a valley, the base land before it

  /// The lowest base land within a quarter of a valley's width of `place`, before the valley is
  /// cut. `valley` indexes `strokes`.
  float lowest_uncut(std::size_t valley, glm::dvec2 place) const;
};

/// Converts strokes for the solver: makes heights relative to `floor`, repairs outlines, and builds
/// their areas. `side` is the map's width in metres.
Sketch prepare_sketch(const Strokes& strokes, Seed seed, double side, const Box& limits,
                      double floor, double relief);

/// A callback that samples the base land with only the first `strokes` of a sketch applied.
using SketchedLand = std::function<Grid<float>(const Sketch&, std::size_t strokes, const Lattice&)>;

/// Gives steep banks to the plains and lakes that lie high above the land round them, and records
/// the land that each valley cuts.
Sketch adapt_to_land(Sketch sketch, const SketchedLand& land);

/// The volcanoes among the strokes. `crater` is a share of the width.
std::vector<Volcano> sketched_volcanoes(const Strokes& strokes, Seed seed, double crater,
                                        double floor, double relief);

/// Deforms `height`, on a coarse lattice, toward the first `strokes` of the sketch. Returns the
/// share of the land's fine detail to keep at each sample.
Grid<float> deform_to_sketch(const Sketch& sketch, std::size_t strokes, const Lattice& lattice,
                             Grid<float>& height);

}  // namespace comarca
