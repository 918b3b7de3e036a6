// What an export would write, without making its world.
#pragma once

#include "export/export.h"
#include "world/generator.h"

namespace comarca {

struct PartForecast {
  std::string name;   ///< as `--only` has it
  std::string label;  ///< in plain words
  std::string files;
  double bytes;  ///< to about a factor of two
};

struct ExportForecast {
  Lattice lattice;                  ///< of all tiles together
  std::vector<PartForecast> parts;  ///< all that the target has, asked for or not
};

/// How much stands on an area of the map's size.
struct Census {
  double trees = 0;
  double houses = 0;  ///< a castle counts as several
};

Census census_of(const World& world);

/// Throws what the export would for a
/// window or tiles that cannot be.
ExportForecast forecast_export(const Recipe& recipe, const ExportRequest& request, Census census);

}  // namespace comarca
