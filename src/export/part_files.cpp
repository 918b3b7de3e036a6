#include "export/part_files.h"

#include <fmt/format.h>

#include "export/raster_pass.h"
#include "populate/ground/field_catalogue.h"

namespace comarca {
namespace {

/// In a name, `{layer}`, `{layer_index}`, `{splat}`, `{species}`, `{cover}` and `{field}` stand for
/// each of their kind, `{tile}` for the tile's column and row, and `{top}` for the way to the
/// export's top folder.
struct FilePatterns {
  std::string_view part;
  std::optional<Target> target;  ///< none for any target without an earlier row of its own
  std::vector<std::string> names;
};

const std::vector<FilePatterns>& file_patterns() {
  using enum Target;
  static const std::vector<FilePatterns> patterns{
      {"height", generic, {"height.png"}},
      {"height", unity, {"height.raw"}},
      {"height", unreal, {"height.png", "height.r16", "../tiles/height_{tile}.png"}},
      {"height", godot, {"height.raw", "height.exr"}},
      {"height", blender, {"world.glb"}},
      {"layers", generic, {"splat_{splat}.png", "layer_{layer}.png"}},
      {"layers",
       unity,
       {"unity.json", "splat_{splat}.png", "{top}textures/{layer}_colour.png",
        "{top}textures/{layer}_normal.png"}},
      {"layers", unreal, {"layer_{layer}.png", "../tiles/layer_{layer}_{tile}.png"}},
      {"layers",
       godot,
       {"splat_{splat}.png", "splat_four.png", "colour.png", "control.exr",
        "{top}textures/layer_{layer_index}_colour.dds",
        "{top}textures/layer_{layer_index}_normal.dds"}},
      {"water", blender, {"world.glb"}},
      {"water", {}, {"water.png"}},
      {"trees", unity, {"unity.json", "trees.csv", "{top}textures/tree_{species}.png"}},
      {"trees", unreal, {"trees.csv", "trees_table.csv"}},
      {"trees", godot, {"trees.csv", "trees_hterrain.csv"}},
      {"trees", blender, {"world.glb"}},
      {"trees", {}, {"trees.csv"}},
      {"objects", {}, {"objects.csv"}},
      {"holes", unreal, {"holes.png", "../tiles/holes_{tile}.png"}},
      {"holes", {}, {"holes.png"}},
      {"rock", {}, {"rock.glb"}},
      {"cells", {}, {"cells.json"}},
      {"features", blender, {"features.json", "world.glb"}},
      {"features", {}, {"features.json"}},
      {"cover", unity, {"unity.json", "cover_{cover}.png", "{top}textures/detail_{cover}.png"}},
      {"cover", {}, {"cover_{cover}.png"}},
      {"masks", {}, {"mask_{field}.png", "mask_road.png"}},
      {"biomes", {}, {"biome.png"}},
      {"fields", {}, {"crops.png"}},
      {"exr", {}, {"height.exr"}},
      {"geotiff", {}, {"height.tif"}},
      {"raw", {}, {"height.raw"}},
      {"normal", {}, {"normal.png"}},
      {"colour", {}, {"colour.png"}},
      {"kit", {}, {"kit/kit.json"}},
      {"obj", {}, {"terrain.obj"}},
      {"tiles", {}, {"map.tmj", "tileset.png"}}};
  return patterns;
}

using Placeholders = std::map<std::string, std::vector<std::string>>;

Placeholders placeholders_of(const Recipe& recipe, const ExportRequest& request, glm::ivec2 tile) {
  constexpr std::size_t layers_per_splat = 4;
  Placeholders values;
  for (std::size_t i = 0; i < recipe.layers.size(); ++i) {
    values["layer"].push_back(recipe.layers[i].name);
    values["layer_index"].push_back(std::to_string(i));
    if (i % layers_per_splat == 0) values["splat"].push_back(std::to_string(i / layers_per_splat));
  }
  for (const Species& species : recipe.trees.species) values["species"].push_back(species.name);
  for (const auto& name : cover_names) values["cover"].emplace_back(name);
  for (const FieldInfo& field : field_catalogue()) values["field"].emplace_back(field.name);
  values["top"].emplace_back(request.tiles != glm::ivec2(1) ? "../" : "");
  if (request.tiles != glm::ivec2(1))
    values["tile"].push_back(fmt::format("x{}_y{}", tile.x, tile.y));
  return values;
}

/// Appends `done + pattern` for every combination of the placeholders in `pattern`.
void expand_pattern(const std::string& done, const std::string& pattern, Placeholders& values,
                    std::vector<std::string>& names) {
  const std::size_t open = pattern.find('{');
  if (open == std::string::npos) return names.push_back(done + pattern);
  const std::size_t close = pattern.find('}');
  for (const std::string& value : values[pattern.substr(open + 1, close - open - 1)]) {
    expand_pattern(fmt::format("{}{}{}", done, pattern.substr(0, open), value),
                   pattern.substr(close + 1), values, names);
  }
}

}  // namespace

std::vector<std::string> common_files(Target target) {
  std::vector<std::string> names{"world.json"};
  if (target != Target::generic) names.emplace_back("IMPORT.md");
  if (target == Target::unity) names.emplace_back("unity.json");
  return names;
}

std::vector<std::string> part_files(const Recipe& recipe, const ExportRequest& request,
                                    glm::ivec2 tile, const std::string& part) {
  const auto row = std::ranges::find_if(file_patterns(), [&](const FilePatterns& one) {
    return one.part == part && one.target.value_or(request.target) == request.target;
  });
  if (row == file_patterns().end()) throw std::logic_error("no files are listed for " + part);
  Placeholders values = placeholders_of(recipe, request, tile);
  std::vector<std::string> names;
  for (const std::string& pattern : row->names) expand_pattern("", pattern, values, names);
  return names;
}

}  // namespace comarca
