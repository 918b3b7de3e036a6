// Routes the lanes that join villages to the road network and to each other.
#pragma once

#include <map>
#include <vector>

#include "populate/settlement/roads/realignment.h"
#include "populate/settlement/villages/village_context.h"

namespace comarca {

/// A lane's maximum grade, as a multiple of the roads'.
constexpr double lane_steepness = 1.3;

/// The rules by which lanes cross rivers: smaller bridges than roads have, and fords.
CrossingRules lane_crossings(const ShapeIndex& rivers);

/// A lane's bridge is of stone only where it is too long for timber.
/// Turns a short arched bridge into a timber one. Lanes use stone only for long spans.
Bridge in_timber_if_short(Bridge bridge);

/// Builds the lanes that join villages to the roads and to each other. A route follows existing
/// roads and lanes wherever that is cheaper, and only the rest is built (Galin et al. 2011).
class LaneBuilder {
 public:
  /// New lanes are added to `context`. `map` may allow a steeper grade than the roads' own.
  LaneBuilder(VillageContext& context, const Settlement& settlement, const Sampler& ground,
              RouteMap map, Hash seed);

  const RouteMap& map() const { return map_; }
  /// The cells that roads and lanes run through so far.
  const Mask& worn() const { return guide_.worn; }

  /// Joins a village to the network, exceeding the maximum grade if it must. Returns false if no
  /// lane can reach it. Where there are no roads, the first village starts the network.
  bool connect(const Village& village);

  /// Joins each pair of villages that has no third between them (their Gabriel graph).
  void link_neighbours(const std::vector<Village>& villages, Job& job);

  std::vector<Bridge> bridges;  ///< of the lanes built so far

 private:
  int cell_at(glm::dvec2 place) const;
  std::optional<glm::dvec3> junction_near(int cell) const;
  bool build(std::span<const int> route, glm::dvec3 from, glm::dvec3 to, Paving paving);
  void build_missing(const std::vector<int>& route, Paving paving);
  void add_to_network(std::span<const glm::dvec3> points);

  VillageContext& context_;
  RouteMap map_;
  Realigner realigner_;
  Guide guide_;
  std::map<int, glm::dvec3> junctions_;  ///< by cell: where a new lane may join the network
};

}  // namespace comarca
