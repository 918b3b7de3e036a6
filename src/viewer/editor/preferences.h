// The settings that the viewer keeps between runs, in the user's config folder.
#pragma once

#include "export/export.h"
#include "io/files.h"
#include "viewer/render/camera.h"
#include "viewer/render/view.h"

namespace comarca {

/// The most recent export's settings, kept for "Export again".
struct LastExport {
  SourceFile recipe;  ///< the recipe's file at the time
  SourceFile folder;  ///< empty if nothing has been exported yet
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
  /// Records a request. `request()` is the inverse.
  static LastExport of(const ExportRequest& request, int resolution, const fs::path& recipe);
};

enum class CameraMode : std::uint8_t { orbit, walk, fly };

/// The camera that a recipe file was last viewed with.
struct LastCamera {
  SourceFile recipe;
  Camera camera;
  CameraMode mode = CameraMode::orbit;
};

/// What the inset in the corner of the viewport shows.
enum class Inset : std::uint8_t { map, heights, none };

struct Preferences {
  ViewSettings view;
  bool live = true;  ///< regenerate on every edit
  Inset inset = Inset::map;
  bool keep_moving = false;  ///< animate wind and water; not saved, so that a new window idles
  std::vector<SourceFile> recent;  ///< recipe files, newest first
  std::vector<SourceFile> recent_folders;
  std::vector<LastCamera> cameras;  ///< newest first
  LastExport last_export;

  /// Moves a recipe file, and its folder, to the front of the recent lists.
  void remember(const fs::path& file);
  void remember_folder(const fs::path& folder);
  void remember(LastCamera camera);
  /// The last camera of a recipe file, or null if none is remembered.
  const LastCamera* camera_of(const fs::path& file) const;
  /// Stores an export's settings. Returns false, and stores nothing, if a value is outside the
  /// limits that loading enforces.
  bool remember(LastExport settings);
};

/// Reads the preferences. A missing or invalid value takes its default, and each invalid one adds a
/// message to `problems`.
Preferences load_preferences(std::vector<std::string>& problems);
/// Writes the preferences, keeping the keys that this release does not know. A damaged file is
/// first renamed to settings.damaged.json.
void save_preferences(Preferences preferences);

}  // namespace comarca
