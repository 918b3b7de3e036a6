#include "editor/preferences.h"

#include "core/error.h"
#include "core/platform.h"
#include "formats/recipe/param_json.h"

namespace comarca {
namespace {

constexpr std::size_t most_recent = 10;

fs::path preferences_file() { return config_folder() / "settings.json"; }

Params describe_export(LastExport& e) {
  using enum Rank;
  const auto part = [](std::string& name) { return Param{"", "", &name}; };
  return {{"recipe", "", &e.recipe},
          {"folder", "", &e.folder},
          {"for", "", Choice(&e.target, target_names)},
          {"parts", "", List(&e.parts, part), "", more, within(0, 64)},
          {"resolution", "", &e.resolution, "", more, within(0, 1e6)},
          {"tiles", "", &e.tiles, "", more, within(1, 256)},
          {"window_corner", "", &e.window_corner, "", more, within(-1e9, 1e9)},
          {"window_size", "", &e.window_size, "", more, within(0, 1e9)},
          {"bits", "", &e.height_bits, "", more, within(8, 16)},
          {"green_down", "", &e.green_down},
          {"mesh_error", "", &e.mesh_error, "", more, within(0, 1e9)}};
}

Param root_of(Preferences& p) {
  const auto file = [](SourceFile& one) { return Param{"", "", &one}; };
  return {"", "",
          Group{{{"view", "", Group{describe(p.view)}},
                 {"live", "", &p.live},
                 {"last_export", "", Group{describe_export(p.last_export)}},
                 {"show_heightmap", "", &p.show_heightmap},
                 {"recent", "", List(&p.recent, file), "", Rank::more, within(0, most_recent)}}}};
}

}  // namespace

ExportRequest LastExport::request() const {
  const std::optional window = window_size.x > 0
                                   ? std::optional(Box{window_corner, window_corner + window_size})
                                   : std::nullopt;
  return {folder.path, target, parts, window, tiles, {}, height_bits, green_down, mesh_error};
}

LastExport LastExport::of(const ExportRequest& request, int resolution, const fs::path& recipe) {
  const Box window = request.window.value_or(Box());
  return {{recipe.empty() ? recipe : fs::absolute(recipe).lexically_normal()},
          {fs::absolute(request.folder).lexically_normal()},
          request.target,
          request.only,
          resolution,
          request.tiles,
          window.low,
          window.size(),
          request.height_bits,
          request.green_down,
          request.mesh_error};
}

void Preferences::remember(const fs::path& file) {
  const fs::path absolute = fs::absolute(file).lexically_normal();
  std::erase_if(recent, [&](const SourceFile& other) { return other.path == absolute; });
  recent.insert(recent.begin(), {absolute});
  recent.resize(std::min(recent.size(), most_recent));
}

bool Preferences::remember(LastExport wish) {
  try {
    check_limits(as_group(describe_export(wish)), "");
  } catch (const InputError&) {
    return false;
  }
  last_export = std::move(wish);
  return true;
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
