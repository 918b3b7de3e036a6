#pragma once

#include <optional>

#include "settlement/castles.h"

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

/// Where a road crosses into a region of an endless world, straight and level.
struct Crossing {
  glm::dvec3 point;
  glm::dvec2 inward;
};

struct SettlementTask {
  const CastleParams& castles;
  const RoadParams& roads;
  Hash seed;
  const Terrain& terrain;
  Box area;
  /// Roads lead to these instead of to any place on the edge.
  std::optional<std::vector<Crossing>> crossings{};
};

/// The samples that roads over `area` are routed on.
Lattice route_lattice(const Box& area, double spacing);

Settlement settle(const SettlementTask& task, Job& job);

}  // namespace comarca
