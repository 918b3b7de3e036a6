// Estimates the files and sizes of an export, without generating its world.
#pragma once

#include "export/export.h"
#include "world/generator.h"

namespace comarca {

/// The estimate for one part of an export.
struct PartForecast {
  std::string name;   ///< as given to `--only`
  std::string label;  ///< for display
  std::string files;  ///< its file names, for display
  double bytes;       ///< to about a factor of two
};

/// The estimate for a whole export.
struct ExportForecast {
  Lattice lattice;                  ///< of all tiles together
  std::vector<PartForecast> parts;  ///< all that the target has, asked for or not
};

/// The numbers of trees and houses on an area of the map's size, which file sizes depend on.
struct ObjectCounts {
  double trees = 0;
  double houses = 0;  ///< a castle counts as several
};

/// Counts what stands on a world's sampled patch, and scales that to the whole map.
ObjectCounts count_objects(const World& world);

/// Estimates an export. Throws the same InputError as the export would for an invalid window or
/// tile count.
ExportForecast forecast_export(const Recipe& recipe, const ExportRequest& request,
                               ObjectCounts census);

}  // namespace comarca
