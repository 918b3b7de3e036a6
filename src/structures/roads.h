#pragma once

#include <optional>

#include "structures/castles.h"

namespace comarca {

struct RoadParams {
  bool enabled = true;
  double max_grade = 15;
  double width = 5;
};

Params describe(RoadParams& params);

struct Road {
  std::optional<int> from;  ///< a castle's index, or none at the map's edge
  std::optional<int> to;
  std::vector<glm::dvec3> points;
  int shared = 0;  ///< this many points at the start repeat an earlier road's

  /// The stretch that this road adds to the network.
  std::span<const glm::dvec3> own() const { return std::span(points).subspan(shared); }
};

struct Bridge {
  std::vector<glm::dvec3> deck;  ///< the road's points, from bank to bank
  double water;                  ///< the height of the river's surface
};

/// All that people have built.
struct Settlement {
  std::vector<Castle> castles;
  std::vector<Road> roads;
  std::vector<Bridge> bridges;
  double road_width = 0;
  std::vector<std::string> notes;  ///< what could not be built, and why
};

Settlement settle(const CastleParams& castles, const RoadParams& roads, Hash seed,
                  const Terrain& terrain, Job& job);

}  // namespace comarca
