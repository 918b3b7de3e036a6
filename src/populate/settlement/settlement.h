// Everything built in a world, and the stage that starts it with castles and roads.
#pragma once

#include <string>

#include "populate/settlement/farmland/parcel.h"
#include "populate/settlement/roads/roads.h"
#include "populate/settlement/villages/village.h"
#include "terrain/climate/climate.h"

namespace comarca {

/// All the castles, roads, villages and farmland of a world or region.
struct Settlement {
  std::vector<Castle> castles;
  std::vector<Road> roads;
  std::vector<Bridge> bridges;
  double road_width = 0;                ///< metres
  std::vector<std::string> notes;       ///< what was placed by hand and could not be built, and why
  std::vector<std::string> shortfalls;  ///< messages on generated sites or roads that did not fit

  std::vector<Village> villages{};
  std::vector<Lane> lanes{};
  std::vector<Parcel> parcels{};
  std::vector<Boundary> boundaries{};
  RoadSurface road_surface = RoadSurface::cobbles;
  CastleStyle castle_style = CastleStyle::northern;

  /// The paving of a road at a point: 0 for earth, 0.5 for gravel and 1 for cobbles.
  float road_paving(const Climate& climate, glm::dvec3 point) const;
  /// `castle_style`, with the climate's choice made.
  CastleStyle style_of(const Castle& castle, const Climate& climate) const;

  /// The index of the castle at a road's end, if there is one.
  std::optional<int> castle_at(const Place& place) const;
};

std::size_t memory_use(const Settlement& settlement);

/// Sites the castles and builds the roads. Hand-placed castles are read from `sites`, not from
/// `castles.placed`. `ground` gives the exported heights before anything is built.
Settlement settle(const CastleParams& castles, const RoadParams& roads, Identity identity,
                  const Domain& domain, const DrainedTerrain& terrain, const Sampler& ground,
                  const Sites& sites, Job& job);

}  // namespace comarca
