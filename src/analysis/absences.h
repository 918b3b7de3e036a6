#pragma once

#include "world/region.h"

namespace comarca {

/// Notes on what a bounded map lacks altogether, each with the key to change: dry land, slopes, or
/// a layer. Species are looked for only if the region has its woods.
std::vector<std::string> absences(const Region& region, Job& job);

}  // namespace comarca
