// The rivers, lakes, roads, buildings and fields of a region as JSON. docs/export.md describes it.
#pragma once

#include "world/region.h"

namespace comarca {

/// The text of `features.json` for `area`.
std::string features_json(const Region& region, const Box& area);

}  // namespace comarca
