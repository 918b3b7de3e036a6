#include "recipe/bookmarks.h"

#include <fmt/format.h>
#include <set>

#include "core/base/error.h"
#include "core/base/text.h"
#include "terrain/base/map.h"

namespace comarca {

Params describe(Bookmark& b) {
  using enum Rank;
  constexpr double farthest = 1e7;  // metres
  return {
      {"name", "Name", &b.name, "What `render --view` calls it.", main},
      {"at", "Place", &b.at, "East and south of the point that the camera looks at.", main,
       within(-endless_reach, endless_reach), "m"},
      {"height", "Altitude", &b.height, "Of that point.", main, within(-farthest, farthest), "m"},
      {"distance", "Distance", &b.distance, "From that point. At 0 the camera stands on it.", main,
       within(0, farthest), "m"},
      {"bearing", "Bearing", &b.bearing, "The way that it looks: 0 is north and 90 east.", main,
       within(-360, 360), "degrees"},
      {"pitch", "Pitch", &b.pitch, "How far it looks down.", main, within(-90, 90), "degrees"},
      {"field_of_view", "Field of view", &b.field_of_view, "From the picture's top to its bottom.",
       main, within(1, 140), "degrees"},
  };
}

void check_bookmarks(const std::vector<Bookmark>& bookmarks) {
  std::set<std::string> taken(viewpoint_names.begin(), viewpoint_names.end());
  for (std::size_t i = 0; i < bookmarks.size(); ++i) {
    const std::string key = fmt::format("bookmarks.{}.name", i);
    check_label(bookmarks[i].name, key);
    if (!taken.insert(bookmarks[i].name).second)
      throw InputError(
          fmt::format("{}: there is already a view called '{}'", key, bookmarks[i].name));
  }
}

}  // namespace comarca
