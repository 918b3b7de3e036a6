// The largest forms of an endless world. It is split into provinces, each of which drains to a sea
// at its heart, so that no river is longer than a province is wide.
#pragma once

#include <glm/glm.hpp>

#include "core/grid.h"
#include "core/hash.h"
#include "core/lattice.h"

namespace comarca {

class Continents {
 public:
  /// `region` is the width of a region in metres.
  Continents(Hash seed, double region) : seed_(mix(seed, "continents")), pitch_(8 * region) {}

  glm::ivec2 province_at(glm::dvec2 place) const { return nearest_heart(place).first; }
  /// A box that holds all of a province.
  Box bounds_of(glm::ivec2 province) const;

  struct Shape {
    Grid<float> inland;  ///< 0 in the open sea to 1 in the mountains
    Grid<float> afloat;  ///< 1 nearly everywhere, and 0 at a heart, which makes its sea certain
  };
  /// `sea`, from 0 to 1, is how much of the world lies low.
  Shape shape(const Lattice& lattice, double sea) const;

 private:
  /// The province, and the distance to its heart in pitches.
  std::pair<glm::ivec2, double> nearest_heart(glm::dvec2 place) const;

  Hash seed_;
  double pitch_;  ///< metres between hearts
};

}  // namespace comarca
