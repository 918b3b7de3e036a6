#include "io/recipe/sources.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "io/gis/import.h"
#include "io/gltf/gltf.h"
#include "io/pictures/decoded_picture.h"
#include "io/pictures/pictures.h"
#include "io/recipe/material_folder.h"

namespace comarca {
namespace {

/// Hashes an image file's contents and has `read` decode it, unless it is unchanged since the last
/// call.
void digest_picture(SourceFile& file, const std::function<void(const fs::path&)>& read) {
  if (file.empty() || (file.digest != 0 && file.stamp == file_stamp(file.path))) return;
  file.stamp = file_stamp(file.path);
  read(file.path);
  file.digest = std::hash<std::string>()(read_file(file.path, largest_picture_file));
}

Hash stamp_with_companions(const SourceFile& file) {
  Hash stamp = file_stamp(file.path);
  for (const fs::path& companion : file.companions) stamp = mix(stamp, file_stamp(companion));
  return stamp;
}

/// Checks that a model can be read, and hashes all its files, unless they are unchanged since the
/// last call.
void digest_model(SourceFile& file) {
  if (file.empty() || (file.digest != 0 && file.stamp == stamp_with_companions(file))) return;
  file.companions = read_gltf(file.path).companions;
  file.stamp = stamp_with_companions(file);
  file.digest = mix(1, checksum_of(file.path).value_or(0));
  for (const fs::path& companion : file.companions)
    file.digest = mix(file.digest, checksum_of(companion).value_or(0));
}

/// Loads a mask as brightness times alpha, stretched over the map.
void load_mask(MaskPicture& mask, const Box& map) {
  const Hash known = mask.file.digest;
  digest_picture(mask.file, decode_picture);
  if (mask.file.empty()) {
    mask.shares.reset();
  } else if (!mask.shares || mask.file.digest != known ||
             glm::distance(mask.shares->lattice.box().high, map.high) > 1e-3) {
    const Picture picture = read_picture(mask.file.path, PictureUse::data);
    // A lattice needs two rows and two columns to span the map, so a single one is repeated.
    const glm::ivec2 size = glm::max(glm::ivec2(picture.cols(), picture.rows()), 2);
    mask.shares = std::make_shared<const Field>(
        Field{lattice_filling(map, size), make_grid(size.x, size.y, [&](int col, int row) {
                const glm::vec4 pixel = glm::vec4(picture.clamped(col, row)) / 255.0F;
                return (pixel.r + pixel.g + pixel.b) / 3 * pixel.a;
              })});
  }
}

/// The key and file to report if the import fails: the first missing tile, or else the main file.
std::pair<std::string, SourceFile*> import_to_blame(ImportParams& import) {
  std::error_code error;
  for (std::size_t i = 0; i < import.tiles.size() && fs::exists(import.file.path, error); ++i) {
    if (!fs::exists(import.tiles[i].path, error))
      return {fmt::format("import.tiles.{}", i), &import.tiles[i]};
  }
  return {"import.file", &import.file};
}

}  // namespace

bool is_model_key(const std::string& key) {
  const std::string_view list =
      std::string_view(key).substr(0, key.find_last_not_of(".0123456789") + 1);
  return key.ends_with(".model") || key.starts_with("models.") || list.ends_with(".models");
}

std::vector<FileProblem> prepare_readable_files(Recipe& recipe) {
  validate(recipe);
  std::vector<FileProblem> problems;
  const auto attempt = [&](const std::string& key, SourceFile& file, const auto& read) {
    try {
      read();
      return true;
    } catch (const InputError& error) {
      problems.push_back({key, file.path, error.what()});
      file.digest = 0;
      return false;
    }
  };
  const auto picture = [&](const std::string& key, SourceFile& file) {
    attempt(key, file, [&] { digest_picture(file, decode_picture); });
  };
  const auto mask = [&](const std::string& key, MaskPicture& one) {
    if (!attempt(key, one.file, [&] { load_mask(one, recipe.map.box()); })) one.shares.reset();
  };
  const auto [import_key, import_file] = import_to_blame(recipe.import);
  if (!attempt(import_key, *import_file, [&] { load_import(recipe); })) {
    recipe.import.file.digest = 0;
    recipe.import.heights = {};
    recipe.import.water = {};
  }
  for (Layer& layer : recipe.layers) {
    LayerLook& look = layer.look;
    if (std::error_code missing; fs::is_directory(look.colour_file.path, missing)) {
      const auto take = [&] { take_material(fs::path(look.colour_file.path), look); };
      if (!attempt("layers." + layer.name + ".colour_file", look.colour_file, take)) continue;
    }
    picture("layers." + layer.name + ".colour_file", look.colour_file);
    picture("layers." + layer.name + ".roughness_file", look.roughness_file);
    picture("layers." + layer.name + ".occlusion_file", look.occlusion_file);
    picture("layers." + layer.name + ".height_file", look.height_file);
    picture("layers." + layer.name + ".normal_file", layer.look.normal_file);
    mask("layers." + layer.name + ".mask", layer.rule.mask);
  }
  mask("forest.mask", recipe.forest.mask);
  for (Species& species : recipe.trees.species) {
    attempt("trees.species." + species.name + ".file", species.look.file,
            [&] { digest_picture(species.look.file, read_plant_picture); });
  }
  for (ScatterRule& rule : recipe.scatter)
    mask("scatter." + rule.name + ".mask", rule.scattering.where.ground.mask);
  for (int i = 0; MarkerRule & rule : recipe.markers)
    mask(fmt::format("markers.{}.mask", i++), rule.where.ground.mask);
  for_each_file(as_group(describe(recipe)), "", [&](const std::string& key, SourceFile& file) {
    if (is_model_key(key)) attempt(key, file, [&] { digest_model(file); });
  });
  return problems;
}

void prepare(Recipe& recipe) {
  const std::vector<FileProblem> problems = prepare_readable_files(recipe);
  if (!problems.empty()) throw InputError(problems.front().message());
}

Recipe without_unread_files(Recipe recipe) {
  for_each_file(as_group(describe(recipe)), "", [](const std::string& key, SourceFile& file) {
    if (file.digest == 0 && key != "reference.file" && !key.starts_with("import.tiles")) file = {};
  });
  if (recipe.import.file.empty()) recipe.import.tiles.clear();
  return recipe;
}

}  // namespace comarca
