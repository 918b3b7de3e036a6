// The files that targets are put together from.
#pragma once

#include "export/raster_pass.h"

namespace comarca {

/// The text of `features.json`.
std::string features_json(const Region& region, const Box& area);

/// A sample of `mask_road.png`.
inline std::uint8_t road_mask(glm::vec2 to_road, Way way) {
  return to_byte(way.half_width > 0 ? 0.5F - gap_to_way(to_road, way) : 0);
}

void write_import_guide(const ExportFolder& out);
void write_world_json(const ExportFolder& out);
void write_features_json(const ExportFolder& out);

void add_height_png(RasterPass& pass, const std::string& name);
void add_height_raw(RasterPass& pass, const std::string& name, RowOrder order);
void add_height_exr(RasterPass& pass, const std::string& name);
void add_height_geotiff(RasterPass& pass, const std::string& name);
void add_layer_maps(RasterPass& pass, const std::string& suffix = "");
/// Four layers to a picture, for at least `least_layers`.
void add_splat_maps(RasterPass& pass, const std::string& stem = "splat",
                    std::size_t least_layers = 0);
void add_cover_maps(RasterPass& pass);
/// RGB, or RGBA with that `alpha` everywhere.
void add_colour_map(RasterPass& pass, std::optional<std::uint8_t> alpha = {});
/// Writes nothing for a recipe without villages.
void add_crop_map(RasterPass& pass);

/// Collects the trees of the pass's lattice, standing on its triangles, into `trees`.
void add_trees(RasterPass& pass, std::vector<Tree>& trees);

/// `frame` takes a position, with the map's floor added, to the engine's axes.
void write_trees_csv(const ExportFolder& out, const std::vector<Tree>& trees,
                     const std::function<glm::dvec3(glm::dvec3)>& frame = std::identity());

}  // namespace comarca
