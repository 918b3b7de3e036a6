// The land before erosion: noise or an imported heightmap, shaped and scaled to metres.
#pragma once

#include <memory>

#include "core/curve.h"
#include "core/field.h"
#include "land/constraints.h"
#include "land/sketch.h"
#include "land/volcanoes.h"
#include "noise/noise.h"

namespace comarca {

struct ShapeParams {
  double coast = 0;
  double island = 0;
  double ragged = 0;
  std::vector<glm::dvec2> curve;
  int terraces = 0;
  double terrace_edge = 0.6;
};

Params describe(ShapeParams& params);

/// The height curve at `x`: a monotone cubic (Fritsch and Butland 1984) through the points, which
/// runs from (0, 0) to (1, 1) unless points at the ends say otherwise.
double curve_at(const std::vector<glm::dvec2>& points, double x);

/// Heights as a function of position alone.
class BaseLand {
 public:
  struct Settings {
    Hash seed;
    Box map;  ///< an imported heightmap fills it
    double relief;
    NoiseParams noise;
    ShapeParams shape;
    Keyed<Grid<float>> imported;
    double import_weight;
    Coastline coastline;
    VolcanoField volcanoes;
    std::shared_ptr<const Sketch> sketch;
  };

  /// Noise that is to be stretched finds its lowest and highest points on `survey`, if there is
  /// one.
  BaseLand(Settings settings, const std::optional<Lattice>& survey);

  /// Metres, from 0 to the relief.
  Grid<float> sample(const Lattice& lattice) const;

 private:
  Grid<float> unshaped(const Lattice& lattice) const;
  float shaped(float share) const;
  Grid<float> unsketched(const Lattice& lattice) const;

  Settings settings_;
  std::vector<float> curve_;  ///< tabulated; empty for a straight line
  float lowest_ = 0;
  float span_ = 1;
};

}  // namespace comarca
