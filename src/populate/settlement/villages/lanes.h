#pragma once

#include <map>
#include <vector>

#include "populate/settlement/roads/realignment.h"
#include "populate/settlement/villages/locality.h"

namespace comarca {

/// A lane's greatest grade, over that of the roads.
constexpr double lane_steepness = 1.3;

CrossingRules lane_crossings(const ShapeIndex& rivers);

/// A lane's bridge is of stone only where it is too long for timber.
Bridge in_timber_if_short(Bridge bridge);

/// Builds the lanes that join villages to the roads and to each other. A route follows the ways
/// that exist wherever that is cheaper, and only the rest is built (Galin et al. 2011).
class LaneBuilder {
 public:
  /// `map` may be steeper than the roads' own.
  LaneBuilder(Locality& locality, const Settlement& settlement, const Sampler& ground, RouteMap map,
              Hash seed);

  const RouteMap& map() const { return map_; }
  const Mask& worn() const { return guide_.worn; }

  /// Joins a village to the ways so far, climbing more steeply if it must. Returns whether it
  /// could. The first village of a land without roads is itself the beginning of the ways.
  bool connect(const Village& village);

  /// Joins each two villages that have no third one between them.
  void link_neighbours(const std::vector<Village>& villages, Job& job);

  std::vector<Bridge> bridges;

 private:
  int cell_at(glm::dvec2 place) const;
  std::optional<glm::dvec3> junction_near(int cell) const;
  bool build(std::span<const int> route, glm::dvec3 from, glm::dvec3 to, Paving paving);
  void build_missing(const std::vector<int>& route, Paving paving);
  void wear(std::span<const glm::dvec3> points);

  Locality& locality_;
  RouteMap map_;
  Realigner realigner_;
  Guide guide_;
  std::map<int, glm::dvec3> junctions_;  ///< by cell: where a lane may join the ways
};

}  // namespace comarca
