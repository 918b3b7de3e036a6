#include "editor/preferences.h"

#include "core/platform.h"
#include "formats/recipe/param_json.h"

namespace comarca {
namespace {

constexpr std::size_t most_recent = 10;

fs::path preferences_file() { return config_folder() / "settings.json"; }

Param root_of(Preferences& p) {
  const auto file = [](SourceFile& one) { return Param{"", "", &one}; };
  return {"", "",
          Group{{{"view", "", Group{describe(p.view)}},
                 {"live", "", &p.live},
                 {"show_heightmap", "", &p.show_heightmap},
                 {"recent", "", List(&p.recent, file), "", Rank::more, within(0, most_recent)}}}};
}

}  // namespace

void Preferences::remember(const fs::path& file) {
  const fs::path absolute = fs::absolute(file).lexically_normal();
  std::erase_if(recent, [&](const SourceFile& other) { return other.path == absolute; });
  recent.insert(recent.begin(), {absolute});
  recent.resize(std::min(recent.size(), most_recent));
}

Preferences load_preferences() {
  Preferences preferences;
  if (!fs::exists(preferences_file())) return preferences;
  assign(root_of(preferences), "", parse_json(read_file(preferences_file(), 1U << 20U)),
         config_folder());
  check_limits(root_of(preferences), "");
  return preferences;
}

void save_preferences(Preferences preferences) {
  preferences.view.mode = ViewMode::shaded;  // a window that opens in wireframe looks broken
  write_file(preferences_file(), pretty_json(value_of(root_of(preferences), config_folder())));
}

}  // namespace comarca
