// The limits are those of importer.gd and Terrain3DData::import_images in Terrain3D 1.0.2.
#include "export/targets/terrain3d.h"

#include <fmt/format.h>

#include "core/base/parallel.h"
#include "io/pictures/pictures.h"
#include "io/raster/dds.h"
#include "models/materials.h"

namespace comarca {
namespace {

constexpr std::array region_sizes{256, 512, 1024, 2048, 128, 64};  // vertices; its default first
constexpr double region_reach = 16;      // regions on each side of the origin
constexpr double position_reach = 8192;  // metres, to which the importer clamps its position
constexpr double slack = 1e-6;           // regions

bool is_whole(glm::dvec2 regions) { return glm::length(regions - glm::round(regions)) < slack; }

/// Where the whole export lies in Terrain3D.
struct Layout {
  int region_size;
  glm::dvec2 corner;  ///< metres
};

Layout lay_out(const Box& whole, glm::ivec2 tiles, double spacing) {
  const glm::dvec2 tile_size = whole.size() / glm::dvec2(tiles);
  // The importer rounds each tile's position down to a region, so tiles must be whole regions.
  const glm::dvec2 tile_step = tile_size * glm::dvec2(glm::greaterThan(tiles, glm::ivec2(1)));
  const auto fits = [&](glm::dvec2 corner, double region_side) {
    const Box land{corner, corner + whole.size()};
    const Box regions = Box().grown((region_reach + slack) * region_side);
    const Box positions = Box().grown(position_reach);
    return is_whole(corner / region_side) && is_whole(tile_step / region_side) &&
           regions.contains(land.low) && regions.contains(land.high) &&
           positions.contains(land.low) && positions.contains(glm::ceil(land.high - tile_size));
  };
  for (const glm::dvec2 corner : {whole.low, glm::dvec2(0)}) {
    for (const int size : region_sizes) {
      if (fits(corner, size * spacing)) return {size, corner};
    }
  }
  for (const int size : region_sizes) {
    const double side = size * spacing;
    const glm::dvec2 centred = 0.0 - side * glm::floor(whole.size() / (2 * side));
    if (fits(centred, side)) return {size, centred};
  }
  return {region_sizes.front(), glm::dvec2(0)};
}

}  // namespace

Terrain3dImport plan_terrain3d_import(const ExportFolder& out) {
  const Box whole = out.whole.box();
  const Box tile = out.lattice.box();
  const double spacing = lattice_over(tile, out.lattice.cols).spacing;
  const Layout layout = lay_out(whole, out.request.tiles, spacing);
  const double side = layout.region_size * spacing;
  const glm::dvec2 corner =
      side * glm::floor((layout.corner + tile.low - whole.low) / side + slack);
  return {spacing, layout.region_size, glm::ceil(corner), corner};
}

/// Terrain3D needs all its textures square and of one size, so an oblong one is repeated along its
/// shorter side.
void write_terrain3d_textures(const ExportFolder& out) {
  const std::vector<Layer>& layers = out.recipe.layers;
  const std::vector<GroundTexture> textures = load_textures(layers);
  int side = texture_size;
  for (const auto& [colour, normal] : textures)
    side = std::max({side, colour.cols(), colour.rows(), normal.cols(), normal.rows()});
  const auto squared = [&](const Picture& picture, PictureUse use) {
    const glm::vec2 size(picture.cols(), picture.rows());
    const glm::ivec2 whole = size * glm::round(std::max(size.x, size.y) / size);
    const Picture repeated = make_grid(whole.x, whole.y, [&](int col, int row) {
      return picture(col % picture.cols(), row % picture.rows());
    });
    return resized_texture(repeated, glm::ivec2(int(std::bit_ceil(unsigned(side)))), use);
  };
  parallel_for(int(layers.size()), [&](int i) {
    out.write(
        fmt::format("textures/layer_{}_colour.dds", i),
        encode_dds(squared(tinted(textures[i].colour, layers[i].look.tint), PictureUse::colour)));
    out.write(fmt::format("textures/layer_{}_normal.dds", i),
              encode_dds(squared(textures[i].normal, PictureUse::data)));
  });
}

}  // namespace comarca
