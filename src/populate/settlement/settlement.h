// All that people have built: sites are chosen, roads join them, and castles face their roads.
#pragma once

#include <string>

#include "populate/settlement/farmland/parcel.h"
#include "populate/settlement/roads/roads.h"
#include "populate/settlement/villages/village.h"

namespace comarca {

struct Settlement {
  std::vector<Castle> castles;
  std::vector<Road> roads;
  std::vector<Bridge> bridges;
  double road_width = 0;
  std::vector<std::string> notes;       ///< what was placed by hand and could not be built, and why
  std::vector<std::string> shortfalls;  ///< where the land had too little room or no way for a road

  std::vector<Village> villages{};
  std::vector<Lane> lanes{};
  std::vector<Parcel> parcels{};
  std::vector<Boundary> boundaries{};

  /// The index of the castle at a road's end, if there is one.
  std::optional<int> castle_at(const Place& place) const;
};

std::size_t memory_use(const Settlement& settlement);

/// Castles and roads. The places of `sites` stand for those that `castles` gives.
/// `ground` gives the exported heights before anything is built.
Settlement settle(const CastleParams& castles, const RoadParams& roads, Identity identity,
                  const Domain& domain, const DrainedTerrain& terrain, const Sampler& ground,
                  const Sites& sites, Job& job);

}  // namespace comarca
