// Warns where an export exceeds what its engine can import.
#pragma once

#include <string>
#include <vector>

#include "export/raster_pass.h"

namespace comarca {

/// A note for each limit of the target engine that an export, or each of its tiles, exceeds.
std::vector<std::string> engine_limit_notes(const ExportFolder& out);

}  // namespace comarca
