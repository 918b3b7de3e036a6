#include "io/recipe/material_folder.h"

#include <fmt/format.h>

#include <map>
#include <sstream>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/base/text.h"
#include "io/pictures/pictures.h"

namespace comarca {
namespace {

enum class MapKind : std::uint8_t {
  colour,
  normal_up,
  normal_down,
  roughness,
  occlusion,
  height,
  packed,
  other
};

/// What the last word of a name that says anything says. `rough_wood_diff_1k` is a colour map.
MapKind kind_of_map(const fs::path& file) {
  using enum MapKind;
  static const std::map<std::string, MapKind> meanings{
      {"albedo", colour},       {"basecolor", colour},    {"col", colour},
      {"color", colour},        {"colour", colour},       {"diff", colour},
      {"diffuse", colour},      {"gl", normal_up},        {"nor", normal_up},
      {"normal", normal_up},    {"normalgl", normal_up},  {"opengl", normal_up},
      {"directx", normal_down}, {"dx", normal_down},      {"normaldx", normal_down},
      {"rough", roughness},     {"roughness", roughness}, {"ambientocclusion", occlusion},
      {"ao", occlusion},        {"occlusion", occlusion}, {"disp", height},
      {"displacement", height}, {"height", height},       {"arm", packed},
      {"orm", packed},          {"bump", other},          {"metal", other},
      {"preview", other},       {"spec", other}};
  std::string name = lower_case(utf8_of(file.stem()));
  std::ranges::replace_if(
      name, [](char letter) { return letter == '_' || letter == '-' || letter == '.'; }, ' ');
  std::istringstream words(name);
  MapKind kind = other;
  for (std::string word; words >> word;) {
    if (meanings.contains(word)) kind = meanings.at(word);
  }
  return kind;
}

}  // namespace

void take_material(const fs::path& folder, LayerLook& look) {
  using enum MapKind;
  std::map<MapKind, std::set<fs::path>> found;
  for (const fs::path& place : {folder, folder / "textures"}) {
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(place, missing)) {
      const bool is_hidden = utf8_of(entry.path().filename()).starts_with('.');
      if (!is_hidden && std::ranges::count(picture_extensions(), extension_of(entry)) > 0)
        found[kind_of_map(entry)].insert(entry);
    }
  }
  if (found[colour].empty())
    throw InputError(
        fmt::format("{} holds no picture with Color, diff or albedo in its name. Name the folder "
                    "of one material",
                    utf8_of(folder)));
  if (found[colour].begin()->stem() != found[colour].rbegin()->stem()) {
    throw InputError(fmt::format("{} holds more than one material: {} and {}", utf8_of(folder),
                                 utf8_of(found[colour].begin()->filename()),
                                 utf8_of(found[colour].rbegin()->filename())));
  }
  const auto first = [&](MapKind kind) {
    return found[kind].empty() ? SourceFile() : SourceFile{*found[kind].begin()};
  };
  const bool is_down = found[normal_up].empty() && !found[normal_down].empty();
  look.colour_file = first(colour);
  look.normal_file = first(is_down ? normal_down : normal_up);
  look.normal_green = is_down ? NormalGreen::down : NormalGreen::up;
  look.roughness_file = first(found[roughness].empty() ? packed : roughness);
  look.occlusion_file = first(found[occlusion].empty() ? packed : occlusion);
  look.height_file = first(height);
}

}  // namespace comarca
