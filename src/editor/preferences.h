// What the viewer remembers between runs, in the user's config folder.
#pragma once

#include "export/export.h"
#include "formats/files.h"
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

struct Preferences {
  ViewSettings view;
  bool live = true;  ///< regenerate on every edit
  bool show_heightmap = true;
  bool keep_moving = false;  ///< is not saved, so that a new window is never busy
  std::vector<SourceFile> recent;
  LastExport last_export;

  void remember(const fs::path& file);
  /// Says whether it could: one with a value out of its limits could not be read back.
  bool remember(LastExport wish);
};

/// The defaults if there is no file; throws an InputError for a damaged one.
Preferences load_preferences();
void save_preferences(Preferences preferences);

}  // namespace comarca
