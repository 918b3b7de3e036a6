// What the viewer remembers between runs, in the user's config folder.
#pragma once

#include "export/export.h"
#include "formats/files.h"
#include "render/camera.h"
#include "render/view.h"

namespace comarca {

/// An export as the dialog asked for it, and the recipe's file then.
struct LastExport {
  SourceFile recipe;
  SourceFile folder;  ///< empty if there has been none
  Target target = Target::generic;
  std::vector<std::string> parts;
  int resolution = 0;  ///< 0 for the recipe's own
  glm::dvec2 tiles{1};
  glm::dvec2 window_corner{0};
  glm::dvec2 window_size{0};  ///< 0 for the whole map
  int height_bits = 16;
  bool green_down = false;
  double mesh_error = 0.5;

  ExportRequest request() const;
  static LastExport of(const ExportRequest& request, int resolution, const fs::path& recipe);
};

enum class CameraMode : std::uint8_t { orbit, walk, fly };

/// Where the user last stood in a recipe's world.
struct LastCamera {
  SourceFile recipe;
  Camera camera;
  CameraMode mode = CameraMode::orbit;
};

/// What the corner of the picture shows.
enum class Inset : std::uint8_t { map, heights, none };

struct Preferences {
  ViewSettings view;
  bool live = true;  ///< regenerate on every edit
  Inset inset = Inset::map;
  bool keep_moving = false;  ///< is not saved, so that a new window is never busy
  std::vector<SourceFile> recent;
  std::vector<SourceFile> recent_folders;
  std::vector<LastCamera> cameras;
  LastExport last_export;

  void remember(const fs::path& file);
  void remember_folder(const fs::path& folder);
  void remember(LastCamera camera);
  /// Null if none is remembered.
  const LastCamera* camera_of(const fs::path& file) const;
  /// Says whether it could: one with a value out of its limits could not be read back.
  bool remember(LastExport wish);
};

/// What the file lacks or has wrong takes its default. `problems` gets a message for each fault.
Preferences load_preferences(std::vector<std::string>& problems);
/// Keys in the file that this release does not know are kept, and so is a copy of a damaged file.
void save_preferences(Preferences preferences);

}  // namespace comarca
