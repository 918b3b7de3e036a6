// All that people have built: sites are chosen, roads join them, and castles face their roads.
#pragma once

#include <string>

#include "settlement/roads.h"

namespace comarca {

struct Settlement {
  std::vector<Castle> castles;
  std::vector<Road> roads;
  std::vector<Bridge> bridges;
  double road_width = 0;
  std::vector<std::string> notes;       ///< what was placed by hand and could not be built, and why
  std::vector<std::string> shortfalls;  ///< where the land had too little room or no way for a road

  /// The index of the castle at a road's end, if there is one.
  std::optional<int> castle_at(const Place& place) const;
};

/// `count` castles are sited, besides those that `sites` places.
Settlement settle(int count, double radius, double leeway, const RoadParams& roads,
                  Identity identity, const Domain& domain, const Terrain& terrain,
                  const Sites& sites, Job& job);

}  // namespace comarca
