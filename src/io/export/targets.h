// Each target's writer, and the files that several of them share.
#pragma once

#include "io/export/raster_pass.h"

namespace comarca {

void write_generic(const ExportFolder& out);
void write_unity(const ExportFolder& out);
void write_unreal(const ExportFolder& out);
void write_godot(const ExportFolder& out);
void write_blender(const ExportFolder& out);
void write_tiled(const ExportFolder& out);

/// One for all tiles, since a Unity project may define the class only once.
void write_unity_script(const fs::path& folder, StagedFiles& files);

void write_import_guide(const ExportFolder& out);
void write_world_json(const ExportFolder& out);
void write_features_json(const ExportFolder& out);

void add_height_png(RasterPass& pass, const std::string& name);
void add_height_raw(RasterPass& pass, const std::string& name, RowOrder order);
void add_height_exr(RasterPass& pass, const std::string& name);
void add_layer_maps(RasterPass& pass);
void add_splat_maps(RasterPass& pass);
void add_cover_maps(RasterPass& pass);
void add_colour_map(RasterPass& pass);

/// Collects the trees of the pass's lattice, standing on its triangles, into `trees`.
void add_trees(RasterPass& pass, std::vector<Tree>& trees);

/// `frame` takes a position, with the map's floor added, to the engine's axes.
void write_trees_csv(const ExportFolder& out, const std::vector<Tree>& trees,
                     const std::function<glm::dvec3(glm::dvec3)>& frame = std::identity());

}  // namespace comarca
