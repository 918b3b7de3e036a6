// The floodplains and fans that streams lay down in their valleys.
#pragma once

#include "terrain/erosion/erosion.h"

namespace comarca {

struct AlluviumRules {
  double sediment;       ///< from 0 to 1
  double valley_size;    ///< metres
  double rock_size;      ///< metres: the unit of the distances over which floors vary
  float sea_level;       ///< metres, or `no_water`
  bool fills_estuaries;  ///< if not, the sea keeps the valleys that it has drowned
};

inline auto members_of(const AlluviumRules& rules) {
  const auto& [sediment, valley_size, rock_size, sea_level, fills_estuaries] = rules;
  return std::tie(sediment, valley_size, rock_size, sea_level, fills_estuaries);
}

/// Buries the bottoms of the gentler valleys under level floors, with fans where steep streams come
/// out on them. Publishes the fields
/// `sediment`, and `fill`, which gives a floor a sharp edge at any resolution.
ErodedHeights lay_alluvium(const AlluviumRules& rules, Seed seed, const BaseLand& base,
                           const Waterways& planned, ErodedHeights land);

}  // namespace comarca
