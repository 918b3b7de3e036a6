#include "formats/recipe/sources.h"

#include "formats/heights/import.h"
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

void load_mask(MaskPicture& mask, const Box& map) {
  const Hash known = mask.file.digest;
  digest_picture(mask.file);
  if (mask.file.empty()) {
    mask.shares.reset();
  } else if (!mask.shares || mask.file.digest != known ||
             glm::distance(mask.shares->lattice.box().high, map.high) > 1e-3) {
    const Picture picture = read_picture(mask.file.path);
    // A picture of one row or column is stretched over two, the fewest that span the map.
    const glm::ivec2 size = glm::max(glm::ivec2(picture.cols(), picture.rows()), 2);
    mask.shares = std::make_shared<const Field>(
        Field{lattice_filling(map, size), make_grid(size.x, size.y, [&](int col, int row) {
                const glm::vec4 pixel = glm::vec4(picture.clamped(col, row)) / 255.0F;
                return (pixel.r + pixel.g + pixel.b) / 3 * pixel.a;
              })});
  }
}

}  // namespace

void prepare(Recipe& recipe) {
  validate(recipe);
  load_import(recipe);
  for (Layer& layer : recipe.layers) {
    digest_picture(layer.look.colour_file);
    digest_picture(layer.look.normal_file);
    load_mask(layer.rule.mask, recipe.map.box());
  }
  load_mask(recipe.forest.mask, recipe.map.box());
  for (Species& species : recipe.trees.species) digest_picture(species.look.file);
}

}  // namespace comarca
