// Writes a world as files for an engine. docs/export.md describes them.
#pragma once

#include <optional>
#include <set>

#include "core/pipeline/job.h"
#include "io/files.h"
#include "world/generator.h"

namespace comarca {

enum class Target : std::uint8_t { generic, unity, unreal, godot, blender, tiled };

inline const std::vector<std::string> target_names{"generic", "unity",   "unreal",
                                                   "godot",   "blender", "tiled"};

/// The parts of an export that can be asked for by name.
struct Parts {
  std::vector<std::string> usual;
  std::vector<std::string> on_request;
};

Parts parts_of(Target target);

struct ExportRequest {
  fs::path folder;
  Target target = Target::generic;
  std::vector<std::string> only{};  ///< empty for the usual parts; "all" for every one
  std::optional<Box> window{};
  glm::ivec2 tiles{1, 1};
  std::optional<glm::ivec2> tile{};  ///< write just this one of them
  int height_bits = 16;
  bool green_down = false;  ///< DirectX's convention for normal maps
  double mesh_error = 0.5;  ///< metres
  fs::path recipe_file{};   ///< where the recipe was read from; the export must not replace it
  /// Receives a message that cannot wait for the report: that another export holds the folder.
  std::function<void(const std::string&)> tell{};

  /// The viewer's cache, which has solved the world already. If null, the export makes its own.
  std::shared_ptr<TileCache> cache{};

  /// Where a tile goes.
  fs::path folder_of(glm::ivec2 index) const;
};

struct ExportReport {
  std::vector<fs::path> files;
  std::vector<std::string> notes;
};

/// The samples of all tiles together. If the engine takes only another size, a note says so.
Lattice plan_lattice(const Recipe& recipe, const ExportRequest& request,
                     std::vector<std::string>& notes);

/// Nothing takes its own name until everything is written. The earlier export in the folder is
/// replaced, but no file of the user's is lost. Waits while another export writes there.
ExportReport export_world(const Recipe& recipe, const ExportRequest& request, Job& job);

constexpr int usual_map_pixels = 2048;

/// The labelled map of a window, or of the whole world, as the file's name says: PNG or SVG.
/// Returns the world's notes.
std::vector<std::string> export_map(const Recipe& recipe, const std::optional<Box>& window,
                                    int longest_side, const fs::path& file, Job& job);

/// The `height.png` of a generic export, under any name.
void export_heightmap(const Recipe& recipe, const Box& area, const fs::path& file, int bits,
                      Job& job);

}  // namespace comarca
