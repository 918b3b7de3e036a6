#include "viewer/editor/preferences.h"

#include "core/base/error.h"
#include "core/base/platform.h"
#include "recipe/param_json.h"

namespace comarca {
namespace {

constexpr std::size_t most_recent = 10;
constexpr std::size_t most_cameras = 50;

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

Param describe_camera(LastCamera& last) {
  const auto number = [](const char* key, double& value) {
    return Param{key, "", &value, "", Rank::more, within(-1e12, 1e12)};
  };
  Camera& camera = last.camera;
  return as_group({{"recipe", "", &last.recipe},
                   number("x", camera.target.x),
                   number("y", camera.target.y),
                   number("z", camera.target.z),
                   number("distance", camera.distance),
                   number("yaw", camera.yaw),
                   number("pitch", camera.pitch),
                   {"fov", "", &camera.fov, "", Rank::more, within(0.001, 3.14)},
                   {"mode", "", Choice(&last.mode, {"orbit", "walk", "fly"})}});
}

Param root_of(Preferences& p) {
  const auto file = [](SourceFile& one) { return Param{"", "", &one}; };
  return {"", "",
          Group{{{"view", "", Group{describe(p.view)}},
                 {"live", "", &p.live},
                 {"last_export", "", Group{describe_export(p.last_export)}},
                 {"inset", "", Choice(&p.inset, {"map", "heights", "none"})},
                 {"cameras", "", List(&p.cameras, describe_camera), "", Rank::more,
                  within(0, most_cameras)},
                 {"recent_folders", "", List(&p.recent_folders, file), "", Rank::more,
                  within(0, most_recent)},
                 {"recent", "", List(&p.recent, file), "", Rank::more, within(0, most_recent)}}}};
}

Json read_preferences_file() {
  Json document = parse_json(read_file(preferences_file(), 1U << 20U));
  if (!document.is_object()) throw InputError("it does not hold keys and values in { }");
  return document;
}

/// Assigns the valid parts of `value` to `param`, and reports the invalid ones in `problems`.
/// Unknown keys are ignored.
void read_known(const Param& param, const std::string& path, const Json& value,
                std::vector<std::string>& problems) {
  if (const auto* group = std::get_if<Group>(&param.field); group != nullptr && value.is_object()) {
    for (const Param& member : group->members) {
      if (const std::string key(member.key); value.contains(key))
        read_known(member, join_key(path, key), value[key], problems);
    }
  } else if (const auto* list = std::get_if<List>(&param.field);
             list != nullptr && value.is_array()) {
    list->resize(std::min(int(value.size()), int(param.limits.high)));
    for (int i = 0; i < list->size(); ++i)
      read_known(list->item(i), join_key(path, std::to_string(i)), value[i], problems);
  } else {
    const Json before = value_of(param, config_folder());
    try {
      assign(param, path, value, config_folder());
      check_limits(param, path);
    } catch (const InputError& error) {
      problems.emplace_back(error.what());
      assign(param, path, before, config_folder());
    }
  }
}

/// Moves or adds a path to the front of a most-recently-used list.
void put_first(std::vector<SourceFile>& list, const fs::path& path) {
  const fs::path absolute = fs::absolute(path).lexically_normal();
  std::erase_if(list, [&](const SourceFile& other) { return other.path == absolute; });
  list.insert(list.begin(), {absolute});
  list.resize(std::min(list.size(), most_recent));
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
  put_first(recent, file);
  remember_folder(fs::absolute(file).parent_path());
}

void Preferences::remember_folder(const fs::path& folder) { put_first(recent_folders, folder); }

const LastCamera* Preferences::camera_of(const fs::path& file) const {
  const fs::path absolute = fs::absolute(file).lexically_normal();
  const auto found = std::ranges::find_if(
      cameras, [&](const LastCamera& one) { return one.recipe.path == absolute; });
  return found == cameras.end() ? nullptr : &*found;
}

void Preferences::remember(LastCamera camera) {
  camera.recipe.path = fs::absolute(camera.recipe.path).lexically_normal();
  std::erase_if(cameras,
                [&](const LastCamera& other) { return other.recipe.path == camera.recipe.path; });
  cameras.insert(cameras.begin(), std::move(camera));
  cameras.resize(std::min(cameras.size(), most_cameras));
}

bool Preferences::remember(LastExport settings) {
  try {
    check_limits(as_group(describe_export(settings)), "");
  } catch (const InputError&) {
    return false;
  }
  last_export = std::move(settings);
  return true;
}

Preferences load_preferences(std::vector<std::string>& problems) {
  Preferences preferences;
  std::vector<std::string> faults;
  try {
    if (std::error_code unreachable; fs::exists(preferences_file(), unreachable))
      read_known(root_of(preferences), "", read_preferences_file(), faults);
  } catch (const InputError& error) {
    faults.emplace_back(error.what());
  }
  for (const std::string& fault : faults)
    problems.push_back(preferences_file().string() + ": " + fault);
  return preferences;
}

void save_preferences(Preferences preferences) {
  preferences.view.mode = ViewMode::shaded;  // a window that opens in wireframe looks broken
  Json document = Json::object();
  try {
    if (fs::exists(preferences_file())) document = read_preferences_file();
  } catch (const InputError&) {
    fs::rename(preferences_file(), config_folder() / "settings.damaged.json");
  }
  document.merge_patch(value_of(root_of(preferences), config_folder()));
  save_file(preferences_file(), pretty_json(document));
}

}  // namespace comarca
