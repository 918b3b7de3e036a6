#include "formats/recipe/sources.h"

#include "formats/raster/import.h"
#include "formats/raster/pictures.h"

namespace comarca {
namespace {

void digest_picture(SourceFile& file) {
  constexpr std::uintmax_t most_bytes = 1U << 30U;
  if (file.empty() || (file.digest != 0 && file.stamp == file_stamp(file.path))) return;
  check_picture(file.path);
  file.stamp = file_stamp(file.path);
  file.digest = std::hash<std::string>()(read_file(file.path, most_bytes));
}

}  // namespace

void prepare(Recipe& recipe) {
  validate(recipe);
  load_import(recipe.import);
  for (Layer& layer : recipe.layers) {
    digest_picture(layer.look.colour_file);
    digest_picture(layer.look.normal_file);
  }
  for (Species& species : recipe.trees.species) digest_picture(species.look.file);
}

}  // namespace comarca
