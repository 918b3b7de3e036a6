// The land before erosion: noise or an imported heightmap, shaped and scaled to metres.
#pragma once

#include <memory>

#include "core/curve.h"
#include "core/field.h"
#include "land/map.h"
#include "noise/noise.h"

namespace comarca {

struct ShapeParams {
  double coast = 0;
  double island = 0;
  std::vector<glm::dvec2> curve;
  int terraces = 0;
  double terrace_edge = 0.6;
};

Params describe(ShapeParams& params);

/// The samples of an imported file, as shares of the relief.
struct ImportedHeights {
  Grid<float> values;
  Hash digest = 0;
};

struct ImportParams {
  std::filesystem::path file;
  int raw_width = 0;
  int smoothing = 0;
  std::shared_ptr<const ImportedHeights> heights;  ///< what `file` holds; the io folder reads it
};

Params describe(ImportParams& params);

/// The height curve at `x`: a monotone cubic (Fritsch and Butland 1984) through the points, which
/// runs from (0, 0) to (1, 1) unless points at the ends say otherwise.
double curve_at(const std::vector<glm::dvec2>& points, double x);

/// Heights as a function of position alone.
class BaseLand {
 public:
  struct Settings {
    Hash seed;
    MapParams map;
    NoiseParams noise;
    ShapeParams shape;
    ImportParams import;
  };

  /// A stretched map finds its lowest and highest points on `survey`.
  BaseLand(Settings settings, const Lattice& survey);

  /// Metres, from 0 to the relief.
  Grid<float> sample(const Lattice& lattice) const;

 private:
  Grid<float> unshaped(const Lattice& lattice) const;
  void lower_toward_the_sea(Grid<float>& shares, const Lattice& lattice) const;
  float shaped(float share) const;

  Settings settings_;
  std::vector<float> curve_;  ///< tabulated; empty for a straight line
  float lowest_ = 0;
  float span_ = 1;
};

}  // namespace comarca
