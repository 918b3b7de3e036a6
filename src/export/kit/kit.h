// Every part of a level, in files that any engine can arrange. docs/kit.md describes them.
#pragma once

#include "export/raster_pass.h"
#include "recipe/param_json.h"

namespace comarca {

/// A kit while it is written.
struct Kit {
  const ExportFolder& out;  ///< its own folder, on samples with square cells
  Json manifest;            ///< what becomes kit.json
  glm::dvec2 offset;        ///< the x and z that its .bin and .glb files measure from

  /// A place as the manifest has it, with its altitude.
  Json point(glm::dvec3 position) const;
  /// A place as the .bin and .glb files have it: with its altitude, and less the offset.
  glm::dvec3 relative(glm::dvec3 position) const;
};

/// Where 32-bit positions on the land of `area` should be measured from: the world's origin if that
/// is near enough, or else the area's north-west corner.
glm::dvec2 offset_for_floats(const Box& area);

/// Writes the `kit` folder of an export or of one tile.
void write_kit(const ExportFolder& out);

/// Each of these writes its files and its members of the manifest. The first returns the trees,
/// standing on its heights.
std::vector<Tree> write_kit_rasters(Kit& kit);
void write_kit_plants(Kit& kit, const std::vector<Tree>& trees);
void write_kit_structures(Kit& kit, const Region& region, const SampledGround& ground);
void write_kit_splines(Kit& kit, const Region& region, const SampledGround& ground);

}  // namespace comarca
