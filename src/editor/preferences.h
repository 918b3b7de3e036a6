// What the viewer remembers between runs, in the user's config folder.
#pragma once

#include "formats/files.h"
#include "render/view.h"

namespace comarca {

struct Preferences {
  ViewSettings view;
  bool live = true;  ///< regenerate on every edit
  bool show_heightmap = true;
  std::vector<SourceFile> recent;

  void remember(const fs::path& file);
};

/// The defaults if there is no file; throws an InputError for a damaged one.
Preferences load_preferences();
void save_preferences(Preferences preferences);

}  // namespace comarca
