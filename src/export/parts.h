// Writers of the files that several targets share. Each `add_` function registers a file with a
// `RasterPass`, which writes it when it runs.
#pragma once

#include "export/raster_pass.h"

namespace comarca {

/// Writes IMPORT.md, the instructions for the target engine.
void write_import_guide(const ExportFolder& out);
void write_world_json(const ExportFolder& out);
void write_cells_json(const ExportFolder& out);

/// Heights as integers over the export's height range, with the recipe embedded in the PNG.
void add_height_png(RasterPass& pass, const std::string& name);
/// The same heights as headerless 16-bit integers.
void add_height_raw(RasterPass& pass, const std::string& name, RowOrder order);
/// Altitudes in metres, as floats.
void add_height_exr(RasterPass& pass, const std::string& name);
void add_height_geotiff(RasterPass& pass, const std::string& name);
/// A greyscale weight map for each texture layer, named `layer_NAME` + `suffix`.
void add_layer_maps(RasterPass& pass, const std::string& suffix = "");
/// RGBA splat maps of four layers each, padded to at least `least_layers` layers.
void add_splat_maps(RasterPass& pass, const std::string& stem = "splat",
                    std::size_t least_layers = 0);
/// A density map for each kind of ground cover.
void add_cover_maps(RasterPass& pass);
/// The ground's unlit colour as RGB, or as RGBA with a constant `alpha`.
void add_colour_map(RasterPass& pass, std::optional<std::uint8_t> alpha = {});
/// A map of each sample's `Crop`. Writes nothing for a recipe without villages.
void add_crop_map(RasterPass& pass);

/// The trees of a band of `RasterPass::watch_rock`, with their heights set on its triangle mesh.
std::vector<Tree> trees_of(const Band& band);

/// A callback that appends one tree's line to a table. `index` is the tree's row.
using TreeLine = std::function<void(std::string& text, const Tree& tree, std::size_t index)>;

/// A text file with a line for each tree. It is written band by band.
void add_tree_table(RasterPass& pass, const std::string& name, std::string_view heading,
                    TreeLine line);

/// `trees.csv`. `frame` converts a position, with the map's floor added, to the engine's axes.
void add_trees_csv(RasterPass& pass, std::function<glm::dvec3(glm::dvec3)> frame = std::identity());

/// `holes.png`, or another `name`: 255 where the heightmap is left out.
void add_hole_map(RasterPass& pass, const std::string& name = "holes.png");
/// `objects.csv`: a line for each scattered object.
void add_objects_csv(RasterPass& pass);

/// Writes `trees.csv` with heights on the square cells of the kit and `height.exr`. If the export's
/// own cells are oblong, their surface differs, so `oblong_name` is written with heights on that.
void write_trees_on_each_surface(const ExportFolder& out, const std::string& oblong_name);

}  // namespace comarca
