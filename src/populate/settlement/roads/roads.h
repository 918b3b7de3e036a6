#pragma once

#include <optional>

#include "core/geometry/tiled_field.h"
#include "populate/settlement/castles/castles.h"

namespace comarca {

enum class Bridging : std::uint8_t { curved, straight };

struct RoadParams {
  bool enabled = true;
  double max_grade = 15;
  double width = 5;
  Bridging bridges = Bridging::curved;
};

Params describe(RoadParams& params);

/// Somewhere that a road leads.
struct Place {
  enum class Kind : std::uint8_t { edge, castle };

  Kind kind;
  glm::dvec3 position;

  bool operator==(const Place&) const = default;
};

struct Road {
  Place from;
  Place to;
  std::vector<glm::dvec3> points;
  int shared = 0;  ///< this many points at the start repeat an earlier road's

  /// The stretch that this road adds to the network.
  std::span<const glm::dvec3> own() const { return std::span(points).subspan(shared); }
};

struct Bridge {
  std::vector<glm::dvec3> deck;  ///< the road's points, from bank to bank
  double water;                  ///< the height of the river's surface
  double width = 0;              ///< of the way over it
  /// A `curved` one follows the bends of its road. The others are straight.
  enum class Kind : std::uint8_t { curved, arched, timber, ford } kind = Kind::curved;
};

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
