// Writes a world as files for an engine. docs/export.md describes them.
#pragma once

#include <optional>
#include <set>

#include "core/pipeline/job.h"
#include "io/files.h"
#include "world/generator.h"

namespace comarca {

/// The engine or tool that an export is laid out for.
enum class Target : std::uint8_t { generic, unity, unreal, godot, blender, tiled };

inline const std::vector<std::string> target_names{"generic", "unity",   "unreal",
                                                   "godot",   "blender", "tiled"};

/// The names of a target's parts. A part is a group of files that `--only` can select.
struct Parts {
  std::vector<std::string> usual;       ///< written by default
  std::vector<std::string> on_request;  ///< written only if named
};

Parts parts_of(Target target);

/// What to export, where, and in which formats.
struct ExportRequest {
  fs::path folder;
  Target target = Target::generic;
  std::vector<std::string> only{};   ///< empty for the usual parts; "all" for every one
  std::optional<Box> window{};       ///< the area in metres, or none for the whole map
  glm::ivec2 tiles{1, 1};            ///< columns and rows to split the area into
  std::optional<glm::ivec2> tile{};  ///< write just this one of them
  int height_bits = 16;
  bool green_down = false;  ///< DirectX's convention for normal maps
  double mesh_error = 0.5;  ///< metres that the simplified mesh may deviate from the heights
  fs::path recipe_file{};   ///< where the recipe was read from; the export must not replace it
  /// Receives a message that cannot wait for the report: that another export holds the folder.
  std::function<void(const std::string&)> tell{};

  /// The viewer's cache, which has solved the world already. If null, the export makes its own.
  std::shared_ptr<TileCache> cache{};

  /// The folder that the tile at `index` is written to.
  fs::path folder_of(glm::ivec2 index) const;
  bool is_live = false;  ///< a Godot project that makes the land as the game runs
};

/// The files that an export wrote, and its warnings for the user.
struct ExportReport {
  std::vector<fs::path> files;
  std::vector<std::string> notes;
  int kept_tiles = 0;  ///< were in the folder already, and had not changed

  /// A sentence that says how much was written to `folder`.
  std::string summary(const fs::path& folder) const;
};

/// The lattice that an export samples, for all tiles together. Adds a note if the engine forces
/// another size. Throws an InputError for an invalid window or tile count.
Lattice plan_lattice(const Recipe& recipe, const ExportRequest& request,
                     std::vector<std::string>& notes);

/// Exports a world. Files get their final names only once all are written. An earlier export in the
/// folder is replaced, but none of the user's files is lost. Waits while another export writes
/// there.
ExportReport export_world(const Recipe& recipe, const ExportRequest& request, Job& job);

constexpr int usual_map_pixels = 2048;

/// Writes the labelled map of a window, or of the whole world, as PNG or SVG by the file's
/// extension. Returns the world's notes.
std::vector<std::string> export_map(const Recipe& recipe, const std::optional<Box>& window,
                                    int longest_side, const fs::path& file, Job& job);

/// Writes only the heightmap of a generic export, as a PNG of 8 or 16 `bits`.
void export_heightmap(const Recipe& recipe, const Box& area, const fs::path& file, int bits,
                      Job& job);

}  // namespace comarca
