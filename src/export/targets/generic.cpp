#include <fmt/format.h>

#include "core/geometry/picture.h"
#include "export/rock_files.h"
#include "export/targets/targets.h"
#include "populate/ground/field_catalogue.h"

namespace comarca {
namespace {

void add_masks(RasterPass& pass) {
  // A preview is enough to learn which fields this recipe's stages publish.
  const Recipe& recipe = pass.out.recipe;
  const Region region = Generator().solve(recipe, recipe.map.box(), Effort::preview, pass.out.job);
  const bool is_refined =
      recipe.erosion.enabled && recipe.detail.method == RefinementMethod::streams;
  for (const FieldInfo& field : field_catalogue()) {
    const bool is_deposit = field.id == FieldId::gravel || field.id == FieldId::mud;
    if (is_deposit ? !is_refined : field.derive == nullptr && !region.terrain->fields.has(field.id))
      continue;
    pass.add_grey_png(fmt::format("mask_{}.png", field.name), Needs::ground,
                      [&field](const Band& band) { return sample_field(band.ground, field.id); });
  }
  pass.add_png("mask_road.png", Needs::ground, [](const Band& band, int col, int row) {
    return road_mask(band.ground.to_road(col, row), band.ground.ways(col, row));
  });
}

void add_normal_map(RasterPass& pass) {
  const float green = pass.out.request.green_down ? 1 : -1;
  pass.add_png("normal.png", Needs::ground, [=](const Band& band, int col, int row) {
    const glm::vec3 normal = normal_of(band.ground.gradient(col, row));
    return Colour(to_normal_pixel({normal.x, green * normal.z, normal.y}));
  });
}

}  // namespace

void write_generic(const ExportFolder& out) {
  RasterPass pass(out, out.lattice);
  if (out.wants("height")) add_height_png(pass, "height.png");
  if (out.wants("layers")) {
    add_splat_maps(pass);
    add_layer_maps(pass);
  }
  if (out.wants("water")) {
    pass.add_png("water.png", Needs::ground, [](const Band& band, int col, int row) {
      return std::uint8_t(band.ground.water_depth(col, row) > 0 ? 255 : 0);
    });
  }
  if (out.wants("trees")) add_trees_csv(pass);
  if (out.wants("objects")) add_objects_csv(pass);
  if (out.wants("holes")) add_hole_map(pass);
  if (out.wants("rock")) add_rock_glb(pass);
  if (out.wants("masks")) add_masks(pass);
  if (out.wants("fields")) add_crop_map(pass);
  if (out.wants("biomes")) {
    pass.add_grey_png("biome.png", Needs::ground, [](const Band& band) {
      return map_grids([](Biome biome) { return std::uint8_t(biome); }, sample_biomes(band.ground));
    });
  }
  if (out.wants("cover")) add_cover_maps(pass);
  if (out.wants("raw")) add_height_raw(pass, "height.raw", RowOrder::north_first);
  if (out.wants("exr")) add_height_exr(pass, "height.exr");
  if (out.wants("geotiff")) add_height_geotiff(pass, "height.tif");
  if (out.wants("normal")) add_normal_map(pass);
  if (out.wants("colour")) add_colour_map(pass);
  pass.run();
}

}  // namespace comarca
