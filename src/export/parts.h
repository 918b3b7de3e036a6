// The files that targets are put together from.
#pragma once

#include "export/raster_pass.h"

namespace comarca {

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

/// The trees of a band, standing on its triangles.
std::vector<Tree> trees_of(const Band& band);

/// Appends the line of the tree that is `index` in a table.
using TreeLine = std::function<void(std::string& text, const Tree& tree, std::size_t index)>;

/// A text file with a line for each tree. It is written band by band.
void add_tree_table(RasterPass& pass, const std::string& name, std::string_view heading,
                    TreeLine line);

/// `frame` takes a position, with the map's floor added, to the engine's axes.
void add_trees_csv(RasterPass& pass, std::function<glm::dvec3(glm::dvec3)> frame = std::identity());

/// Writes `trees.csv` on the square cells of the kit and `height.exr`. Where the export's own cells
/// are oblong, they make another surface, and `oblong_name` has the trees that stand on that.
void write_trees_on_each_surface(const ExportFolder& out, const std::string& oblong_name);

}  // namespace comarca
