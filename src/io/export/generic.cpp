// The generic target, and the rasters that other targets borrow from it.
#include <fmt/format.h>

#include "io/export/targets.h"
#include "io/map_picture.h"
#include "io/recipe_file.h"

namespace comarca {
namespace {

/// Heights as shares of the relief, over the whole range of `Sample`.
template <class Sample>
auto quantised(const Recipe& recipe) {
  const double scale = std::numeric_limits<Sample>::max() / recipe.map.relief;
  return [scale](const Band& band, int col, int row) {
    return Sample(round_to_int(band.ground.height(col, row) * scale));
  };
}

auto in_metres(const Recipe& recipe) {
  return [floor = float(recipe.map.floor)](const Band& band, int col, int row) {
    return floor + band.ground.height(col, row);
  };
}

void add_masks(RasterPass& pass) {
  for (const auto& [name, member] : {std::pair("flow", &Traits::flow),
                                     {"sediment", &Traits::sediment},
                                     {"wetness", &Traits::wetness},
                                     {"curvature", &Traits::curvature}}) {
    pass.add_png(fmt::format("mask_{}.png", name), Needs::ground,
                 [trait = member](const Band& band, int col, int row) {
                   return band.ground.traits(col, row).*trait;
                 });
  }
  const auto half_width = float(pass.out.recipe.roads.width / 2);
  pass.add_png("mask_road.png", Needs::ground, [=](const Band& band, int col, int row) {
    return to_byte(0.5F + half_width - glm::length(band.ground.to_road(col, row)));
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

void add_height_png(RasterPass& pass, const std::string& name) {
  const Recipe& recipe = pass.out.recipe;
  const int bits = pass.out.request.height_bits;
  const std::shared_ptr<RowWriter> writer = open_png(
      pass.stage(name),
      {pass.lattice.cols, pass.lattice.rows, 1, bits, {{recipe_chunk, recipe_text(recipe, {})}}});
  if (bits == 8) return pass.add(writer, Needs::ground, quantised<std::uint8_t>(recipe));
  pass.add(writer, Needs::ground, quantised<std::uint16_t>(recipe));
}

void add_height_raw(RasterPass& pass, const std::string& name, RowOrder order) {
  pass.add(open_raw(pass.stage(name), pass.lattice.cols, pass.lattice.rows, order), Needs::ground,
           quantised<std::uint16_t>(pass.out.recipe));
}

void add_height_exr(RasterPass& pass, const std::string& name) {
  pass.add(open_exr(pass.stage(name), pass.lattice.cols, pass.lattice.rows), Needs::ground,
           in_metres(pass.out.recipe));
}

void add_layer_maps(RasterPass& pass) {
  const std::vector<Layer>& layers = pass.out.recipe.layers;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    pass.add_png("layer_" + layers[i].name + ".png", Needs::weights,
                 [i](const Band& band, int col, int row) { return band.weights(col, row)[i]; });
  }
}

void add_splat_maps(RasterPass& pass) {
  for (std::size_t i = 0; i < pass.out.recipe.layers.size(); i += 4) {
    pass.add_png(fmt::format("splat_{}.png", i / 4), Needs::weights,
                 [i](const Band& band, int col, int row) {
                   const Weights& weights = band.weights(col, row);
                   return Rgba(weights[i], weights[i + 1], weights[i + 2], weights[i + 3]);
                 });
  }
}

void add_cover_maps(RasterPass& pass) {
  for (std::size_t i = 0; i < cover_names.size(); ++i) {
    pass.add_png(fmt::format("cover_{}.png", cover_names[i]), Needs::woods,
                 [i](const Band& band, int col, int row) { return band.cover(col, row)[i]; });
  }
}

void add_colour_map(RasterPass& pass) {
  const Palette palette(pass.out.recipe, pass.lattice.spacing);
  pass.add_png("colour.png", Needs::weights, [palette](const Band& band, int col, int row) {
    return Colour(palette(band.weights(col, row), band.ground.to_road(col, row)));
  });
}

void add_trees(RasterPass& pass, std::vector<Tree>& trees) {
  pass.watch(Needs::woods, [&trees](const Band& band) {
    std::ranges::move(stand_trees(band.region.woods->trees, band.ground, band.ground.lattice.box()),
                      std::back_inserter(trees));
  });
}

void write_generic(const ExportFolder& out) {
  RasterPass pass(out, out.lattice);
  std::vector<Tree> trees;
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
  if (out.wants("trees")) add_trees(pass, trees);
  if (out.wants("masks")) add_masks(pass);
  if (out.wants("cover")) add_cover_maps(pass);
  if (out.wants("raw")) add_height_raw(pass, "height.raw", RowOrder::north_first);
  if (out.wants("exr")) add_height_exr(pass, "height.exr");
  if (out.wants("geotiff"))
    pass.add(open_geotiff(pass.stage("height.tif"), pass.lattice), Needs::ground,
             in_metres(out.recipe));
  if (out.wants("normal")) add_normal_map(pass);
  if (out.wants("colour")) add_colour_map(pass);
  pass.run();
  if (out.wants("trees")) write_trees_csv(out, trees);
}

}  // namespace comarca
