// Constraints: the coastline, rivers and sites that are fixed before the terrain is solved, and
// that every stage must honour.
#pragma once

#include <functional>
#include <vector>

#include "core/geometry/curve.h"
#include "core/geometry/field.h"
#include "core/pipeline/key.h"
#include "terrain/sketch/sketch.h"

namespace comarca {

/// The water level that means "no water here". It is below any ground.
constexpr float no_water = -1e6F;

/// A function that lowers the base land into the sea.
struct Coastline {
  /// Lowers `shares`, the heights as fractions of the relief, before the height curve is applied.
  /// It may also return a mask to multiply the heights by after the curve, to force sea whatever
  /// the curve is.
  std::function<std::optional<Grid<float>>(Grid<float>& shares, const Lattice& lattice)> shape;
};

/// A river's centreline from source to mouth. A point's y is the water's surface, which never rises
/// downstream.
struct River {
  std::vector<glm::dvec3> points;
  std::vector<double> widths;  ///< metres, at each point
  /// Where the river system that it belongs to ends. Only traced rivers have one, not planned ones.
  std::optional<glm::dvec2> outfall{};
  /// Decides when a planned river is shown: a `trunk` from where it is wide enough, the `outlet` of
  /// a sketched lake or plain whenever rivers are on, and a `drawn` (sketched) one always.
  enum class Role : std::uint8_t { trunk, outlet, drawn } role = Role::trunk;
  Hash id = 0;  ///< identifies it from one revision to the next; 0 in a world that has none
};

inline std::size_t memory_use(const std::vector<River>& rivers) {
  std::size_t bytes = bytes_in(rivers);
  for (const River& river : rivers) bytes += bytes_in(river.points, river.widths);
  return bytes;
}

/// A smooth dip for a lake, such as a glacier leaves. The valley's own shape gives the shoreline.
struct Basin {
  glm::dvec2 centre;
  double radius;  ///< metres
  float depth;    ///< metres
};

/// A basin's shore lies within this many radii.
constexpr double basin_reach = 1.6;

/// How a domain gets its lakes.
enum class Lakes : std::uint8_t {
  free,     ///< erosion sites basins, and a share of the hollows become lakes
  planned,  ///< every hollow is filled, and then the given basins become lakes
  none,
};

/// The rivers and lakes that are planned before the solve. Erosion holds each river's floor at its
/// height, and streams end in it.
struct Waterways {
  std::vector<River> rivers{};
  Lakes lakes = Lakes::free;
  std::vector<Basin> basins{};
  std::optional<Field> valley_depth{};  ///< metres by which the rivers' valleys lower the base land
  double unit_width = 1;  ///< the width in metres of a river that drains one square kilometre
  double sea_level = no_water;
  std::vector<std::shared_ptr<const Area>>
      areas{};  ///< sketched plains and lakes, which streams run into
};

inline std::size_t memory_use(const Waterways& waterways) {
  std::size_t bytes = sizeof(waterways) + memory_use(waterways.rivers) + bytes_in(waterways.basins);
  if (waterways.valley_depth) bytes += bytes_in(waterways.valley_depth->values);
  for (const auto& area : waterways.areas) bytes += bytes_in(area->distance.values);
  return bytes;
}

/// A point where a road must cross the edge of the domain, straight and level.
struct Crossing {
  glm::dvec3 point;
  glm::dvec2 inward;  ///< the unit direction into the domain
};

/// The castles and roads that the settlement stage must build in a domain.
struct Sites {
  Seed seed;                          ///< of what is built in this domain
  std::vector<glm::dvec2> castles{};  ///< the positions of hand-placed castles
  std::vector<Crossing> crossings{};
  bool open_edge = true;  ///< a road that has nowhere else to go may leave anywhere on the edge
  Strokes roads{};        ///< sketched roads
};

}  // namespace comarca
