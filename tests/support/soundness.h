// Looks for plainly wrong results in an export. It reads only the exported files, as an engine
// would, and shares no code with the stages that it judges.
#pragma once

#include <filesystem>
#include <ostream>

#include "core/geometry/field.h"
#include "recipe/param_json.h"
#include "world/generator.h"

namespace comarca {

/// What the parts `height`, `water`, `features` and `trees` of a generic export hold.
struct ExportedLevel {
  Field height;  ///< metres
  Grid<std::uint8_t> is_water;
  double height_max;  ///< metres: the highest ground that the heightmap can hold
  double sea_level;   ///< metres
  Json features;
  std::vector<glm::dvec3> trees;
};

ExportedLevel read_exported_level(const std::filesystem::path& folder);

/// The same of a world that has not been exported.
ExportedLevel level_of(const World& world);

/// The worst place of one fault in one river, road, building or the like.
struct Fault {
  std::string kind;
  glm::dvec2 place;
  double amount;  ///< metres, or a share where the kind is not a length
};

std::ostream& operator<<(std::ostream& out, const Fault& fault);

/// All faults of the water, the roads, the villages, the trees and the bare ground. Tolerances grow
/// with the distance between samples, so small faults show only in a fine export.
std::vector<Fault> find_faults(const ExportedLevel& level);

}  // namespace comarca
