// What is decided before a solve, and that its stages must honour.
#pragma once

#include <functional>
#include <vector>

#include "core/geometry/curve.h"
#include "core/geometry/field.h"
#include "core/pipeline/key.h"
#include "terrain/sketch/sketch.h"

namespace comarca {

/// Stands for the level of water where there is none.
constexpr float no_water = -1e6F;

/// Where the land gives way to the sea.
struct Coastline {
  /// Lowers `shares` of the relief toward the sea, before the height curve. It may also return
  /// factors for the heights after the curve, where the sea must be certain whatever the curve is.
  std::function<std::optional<Grid<float>>(Grid<float>& shares, const Lattice& lattice)> shape;
};

/// From source to mouth. A point's y is the water's surface, which never rises downstream.
struct River {
  std::vector<glm::dvec3> points;
  std::vector<double> widths;
  /// Where its water leaves the rivers that were traced with it. A planned river has none.
  std::optional<glm::dvec2> outfall{};
  /// A trunk shows from where it is large enough, an outlet wherever rivers do, and a drawn one
  /// always.
  enum class Role : std::uint8_t { trunk, outlet, drawn } role = Role::trunk;
};

inline std::size_t memory_use(const std::vector<River>& rivers) {
  std::size_t bytes = bytes_in(rivers);
  for (const River& river : rivers) bytes += bytes_in(river.points, river.widths);
  return bytes;
}

/// A smooth dip such as a glacier leaves. The valley's own shape gives its lake a shoreline.
struct Basin {
  glm::dvec2 centre;
  double radius;
  float depth;
};

/// A basin's shore lies within this many radii.
constexpr double basin_reach = 1.6;

enum class Lakes : std::uint8_t {
  free,     ///< erosion sites basins, and a share of the hollows become lakes
  planned,  ///< every hollow is filled, and then the given basins become lakes
  none,
};

/// Water that is planned before the solve. Erosion holds each river's floor at its height, and
/// streams end in it.
struct Waterways {
  std::vector<River> rivers{};
  Lakes lakes = Lakes::free;
  std::vector<Basin> basins{};
  std::optional<Field> valley_depth{};  ///< metres by which the rivers' valleys lower the base land
  double unit_width = 1;                ///< metres: of a river that drains one square kilometre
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

/// Where a road crosses the edge of the domain, straight and level.
struct Crossing {
  glm::dvec3 point;
  glm::dvec2 inward;
};

/// What must be built.
struct Sites {
  Hash seed;  ///< of what is built in this domain
  std::vector<glm::dvec2> castles{};
  std::vector<Crossing> crossings{};
  bool open_edge = true;  ///< a road that has nowhere else to go may leave anywhere on the edge
  Strokes roads{};
};

}  // namespace comarca
