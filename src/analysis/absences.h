// Warnings about things that a recipe asks for and its world has none of.
#pragma once

#include "world/region.h"

namespace comarca {

/// A message for each thing that a bounded map lacks entirely (dry land, slopes, a layer or a
/// species), with the recipe key to change. Species are checked only if the region has its woods.
std::vector<std::string> absences(const Region& region, Job& job);

}  // namespace comarca
