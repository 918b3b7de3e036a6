// The kit: a level's meshes, textures and instances in engine-neutral files. See docs/kit.md.
#pragma once

#include "export/kit/kit_assets.h"
#include "export/raster_pass.h"
#include "recipe/param_json.h"

namespace comarca {

/// The state that the writers of one kit share.
struct Kit {
  const ExportFolder& out;  ///< the kit's folder, with a lattice of square cells
  Json manifest;            ///< what becomes kit.json
  const KitAssets& assets;
  KitDetail detail;
  glm::dvec2 offset;  ///< the x and z that its .bin and .glb files measure from

  /// Formats a position for the manifest: with the map's floor added, and rounded to millimetres.
  Json point(glm::dvec3 position) const;
  /// Converts a position for the .bin and .glb files: with the floor added, and less the offset.
  glm::dvec3 relative(glm::dvec3 position) const;
};

/// The origin for 32-bit positions in `area`: the world's own if that is near enough for good
/// precision, or else the area's north-west corner.
glm::dvec2 offset_for_floats(const Box& area);

/// Writes the `kit` folder of an export or of one tile.
void write_kit(const ExportFolder& out, const KitAssets& assets);
/// The folder that holds the assets of an export's kits.
fs::path folder_of_kit_assets(const ExportRequest& request);
/// Writes a kit for the library, on the lattice of `out`. It has no start.
void write_chunk_kit(const ExportFolder& out, const KitAssets& assets, KitDetail detail);

/// The entries of a tile's kit.json that a change in another tile can alter: its splines, and the
/// level's start if that is here. `region` covers the tile.
Json kit_entries_beyond_tile(const ExportFolder& tile, const Region& region);

/// What stands on a kit's heights.
struct KitPopulation {
  std::vector<Tree> trees;
  std::vector<std::vector<Object>> objects;  ///< of each scatter rule
  std::shared_ptr<const Crags> crags{};
};

/// Each of these writes its files and its entries in the manifest.
KitPopulation write_kit_rasters(Kit& kit);
void write_kit_objects(Kit& kit, const Region& region, const SampledGround& ground,
                       const std::vector<std::vector<Object>>& scattered);
void write_kit_plants(Kit& kit, const std::vector<Tree>& trees);
void write_kit_rock(Kit& kit, const Crags& crags);
void write_kit_water(const Kit& kit, const Region& region, const SampledGround& ground);
void write_kit_structures(Kit& kit, const Region& region, const SampledGround& ground);
void write_kit_splines(Kit& kit, const Region& region);

}  // namespace comarca
