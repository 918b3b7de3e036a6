// Decides which way a sketched river flows.
#pragma once

#include "terrain/sketch/river_profiles.h"

namespace comarca {

/// Orients a drawn river downhill. Returns the line, the line reversed, or two lines that split
/// where it crosses a higher lake or climbs from the coast over a divide. The ground at the end of
/// a tributary is ignored, since the river that it joins has cut down there.
std::vector<Path> downhill_courses(Path line, bool is_tributary, const RiverTerrain& setting);

}  // namespace comarca
