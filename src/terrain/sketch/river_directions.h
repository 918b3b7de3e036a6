#pragma once

#include "terrain/sketch/river_profiles.h"

namespace comarca {

/// A drawn river as lines that run downhill: itself, itself reversed, or two that part where it
/// crosses a higher lake or climbs from the coast over a divide. The ground at the end of a
/// tributary is disregarded, since the river that it joins has cut down there.
std::vector<Path> downhill_courses(Path line, bool is_tributary, const RiverSetting& setting);

}  // namespace comarca
