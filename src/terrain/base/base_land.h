// The land before erosion: noise or an imported heightmap, shaped and scaled to metres.
#pragma once

#include <memory>

#include "core/geometry/curve.h"
#include "core/geometry/field.h"
#include "noise/noise.h"
#include "terrain/base/constraints.h"
#include "terrain/base/volcanoes.h"
#include "terrain/sketch/sketch.h"

namespace comarca {

enum class CoastSide : std::uint8_t { any, north, east, south, west };

/// How the noise is reshaped: coast, height curve and terraces. `describe` gives meanings and
/// limits.
struct ShapeParams {
  double coast = 0;
  CoastSide coast_side = CoastSide::south;
  double gulfs = 0;
  double ranges = 0;
  double full_size = 0;
  double island = 0;
  double ragged = 0;
  std::vector<glm::dvec2> curve;
  int terraces = 0;
  double terrace_edge = 0.6;
};

Params describe(ShapeParams& params);

/// How the mountains of a small map are lowered, to leave room for their slopes.
struct Lowering {
  float share = 1;  ///< of its height over or under `datum`, that the land keeps
  float datum = 0;  ///< metres

  float operator()(float height) const {
    return share < 1 ? datum + share * (height - datum) : height;
  }
};

inline auto members_of(const Lowering& lowering) {
  const auto& [share, datum] = lowering;
  return std::tie(share, datum);
}

/// The height curve at `x`: a monotone cubic (Fritsch and Butland 1984) through the points, which
/// runs from (0, 0) to (1, 1) unless points at the ends say otherwise.
double curve_at(const std::vector<glm::dvec2>& points, double x);

/// The land before erosion. Its height is a function of position alone, so any lattice can sample
/// it.
class BaseLand {
 public:
  struct Settings {
    Seed seed;
    Box map;        ///< the map's rectangle, which an imported heightmap fills
    double relief;  ///< metres
    NoiseParams noise;
    ShapeParams shape;
    Keyed<Grid<float>> imported;  ///< the heightmap as fractions of the relief, or null
    double import_weight;         ///< 0 is all noise, and 1 all heightmap
    Coastline coastline;
    VolcanoField volcanoes;
    std::shared_ptr<const Sketch> sketch;
    Lowering lowering{};
  };

  /// With `Normalisation::stretch`, the lowest and highest noise values on `survey` are mapped to
  /// the ends of the relief. Without a survey, the mapping is fixed.
  BaseLand(Settings settings, const std::optional<Lattice>& survey);

  /// Heights in metres, from 0 to the relief, with the sketch and the volcanoes' cones.
  Grid<float> sample(const Lattice& lattice) const;

  /// The noise with its coastline, before it is stretched and shaped.
  Grid<float> unstretched(const Lattice& lattice) const;

  /// The sketch, as it was adapted to this land.
  const Sketch& sketch() const { return *settings_.sketch; }

 private:
  void stretch_over(const Lattice& survey);
  Grid<float> sketched(const Sketch& sketch, std::size_t strokes, const Lattice& lattice) const;
  /// The blend of noise and heightmap, as fractions of the relief.
  Grid<float> unshaped(const Lattice& lattice) const;
  /// Applies the height curve and the terraces to a fraction of the relief.
  float shaped(float share) const;
  /// Heights in metres, before the sketch and the volcanoes.
  Grid<float> unsketched(const Lattice& lattice) const;

  Settings settings_;
  std::vector<float> curve_;  ///< the height curve as a lookup table; empty for a straight line
  float lowest_ = 0;          ///< the noise value that maps to height 0
  float span_ = 1;            ///< the range of noise values that maps to the relief
};

}  // namespace comarca
