// The road network, which joins castles, sketched roads and the border crossings of regions.
#pragma once

#include <optional>

#include "core/geometry/tiled_field.h"
#include "populate/settlement/castles/castles.h"

namespace comarca {

/// Whether bridges follow the bends of their road, or cross in a straight line.
enum class Bridging : std::uint8_t { curved, straight };

/// What roads are made of. The first three are as in `Paving`.
enum class RoadSurface : std::uint8_t { earth, gravel, cobbles, climate };

/// The recipe's road settings. `describe` gives their units and limits.
struct RoadParams {
  bool enabled = true;
  double max_grade = 15;
  double width = 5;
  Bridging bridges = Bridging::curved;
  RoadSurface surface = RoadSurface::cobbles;
};

Params describe(RoadParams& params);

/// One end of a road: a castle, or else an `edge`, which is any open end or border crossing.
struct Place {
  enum class Kind : std::uint8_t { edge, castle };

  Kind kind;
  glm::dvec3 position;

  bool operator==(const Place&) const = default;
};

/// A road's whole centreline. A branch starts with a copy of the road that it leaves.
struct Road {
  Place from;
  Place to;
  std::vector<glm::dvec3> points;
  int shared = 0;  ///< this many points at the start repeat an earlier road's

  /// The points that this road adds to the network, without the shared ones.
  std::span<const glm::dvec3> own() const { return std::span(points).subspan(shared); }
};

/// A bridge or a ford.
struct Bridge {
  std::vector<glm::dvec3> deck;  ///< the road's points, from bank to bank
  double water;                  ///< the height of the river's surface
  double width = 0;              ///< metres, of the road over it
  /// A `curved` one follows the bends of its road. The others are straight.
  enum class Kind : std::uint8_t { curved, arched, timber, ford } kind = Kind::curved;
};

/// The result of `build_roads`.
struct RoadNetwork {
  std::vector<Road> roads;
  std::vector<Bridge> bridges;
  std::vector<glm::dvec2> gates;  ///< for each plateau, the direction in which its road leaves
};

/// Builds the sketched roads of `sites` and, if roads are enabled, joins the plateaus and the
/// crossings to them and to each other. `ground` gives the exported heights before anything is
/// built.
RoadNetwork build_roads(const std::vector<Plateau>& plateaus, const Sites& sites,
                        const RoadParams& params, const DrainedTerrain& terrain,
                        const Sampler& ground, RouteMap map, Job& job);

}  // namespace comarca
