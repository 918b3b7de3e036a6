#pragma once

#include "core/params.h"

namespace comarca {

/// The views that every world has. No bookmark may take their names.
inline const std::vector<std::string> viewpoint_names{"overview", "top", "ground", "castle",
                                                      "village"};

constexpr int most_bookmarks = 256;

/// A camera that is saved with the recipe. It changes nothing in the world.
struct Bookmark {
  std::string name = "view";
  glm::dvec2 at{0};
  double height = 0;
  double distance = 1000;
  double bearing = 0;
  double pitch = 30;
  double field_of_view = 40;
};

Params describe(Bookmark& bookmark);

/// Throws an InputError for a name that is not plain text, is used twice or is a viewpoint's.
void check_bookmarks(const std::vector<Bookmark>& bookmarks);

}  // namespace comarca
