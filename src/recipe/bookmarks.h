// Named camera positions that are saved in a recipe.
#pragma once

#include "core/pipeline/params.h"

namespace comarca {

/// The built-in views of every world. No bookmark may use these names.
inline const std::vector<std::string> viewpoint_names{"overview", "top", "ground", "castle",
                                                      "village"};

constexpr int most_bookmarks = 256;

/// A camera that is saved with the recipe. It changes nothing in the world. `describe` gives the
/// members' meanings and units.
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

/// Throws an InputError if a name is not plain text, is used twice, or is in `viewpoint_names`.
void check_bookmarks(const std::vector<Bookmark>& bookmarks);

}  // namespace comarca
