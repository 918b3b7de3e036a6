// The rasters that several targets share.
#include <fmt/format.h>

#include "export/map_picture.h"
#include "export/parts.h"
#include "io/recipe/recipe_file.h"
#include "world/rock/sites.h"

namespace comarca {
namespace {

/// Heights as shares of the export's range, over the whole range of `Sample`.
template <class Sample>
auto quantised(const ExportFolder& out) {
  constexpr double most = std::numeric_limits<Sample>::max();
  return [scale = most / out.height_span(), low = out.heights.low](const Band& band, int col,
                                                                   int row) {
    return Sample(
        round_to_int(std::clamp((band.ground.height(col, row) - low) * scale, 0.0, double(most))));
  };
}

auto in_metres(const Recipe& recipe) {
  return [floor = float(recipe.map.floor)](const Band& band, int col, int row) {
    return floor + band.ground.height(col, row);
  };
}

}  // namespace

void add_height_png(RasterPass& pass, const std::string& name) {
  const Recipe& recipe = pass.out.recipe;
  const int bits = pass.out.request.height_bits;
  const std::shared_ptr<RowWriter> writer = open_png(
      pass.stage(name),
      {pass.lattice.cols, pass.lattice.rows, 1, bits, {{recipe_chunk, recipe_text(recipe, {})}}});
  if (bits == 8) return pass.add(writer, Needs::height, quantised<std::uint8_t>(pass.out));
  pass.add(writer, Needs::height, quantised<std::uint16_t>(pass.out));
}

void add_height_raw(RasterPass& pass, const std::string& name, RowOrder order) {
  pass.add(open_raw(pass.stage(name), pass.lattice.cols, pass.lattice.rows, order), Needs::height,
           quantised<std::uint16_t>(pass.out));
}

void add_height_exr(RasterPass& pass, const std::string& name) {
  pass.add(open_exr(pass.stage(name), pass.lattice.cols, pass.lattice.rows), Needs::height,
           in_metres(pass.out.recipe));
}

void add_layer_maps(RasterPass& pass, const std::string& suffix) {
  const std::vector<Layer>& layers = pass.out.recipe.layers;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    pass.add_png("layer_" + layers[i].name + suffix + ".png", Needs::weights,
                 [i](const Band& band, int col, int row) { return band.weights(col, row)[i]; });
  }
}

void add_splat_maps(RasterPass& pass, const std::string& stem, std::size_t least_layers) {
  for (std::size_t i = 0; i < std::max(pass.out.recipe.layers.size(), least_layers); i += 4) {
    pass.add_png(fmt::format("{}_{}.png", stem, i / 4), Needs::weights,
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

void add_colour_map(RasterPass& pass, std::optional<std::uint8_t> alpha) {
  const Palette palette(pass.out.recipe, pass.lattice.spacing);
  const auto colour = [palette](const Band& band, int col, int row) {
    const SampledGround& ground = band.ground;
    return Colour(palette(band.weights(col, row), ground.to_road(col, row), ground.ways(col, row),
                          ground.crops(col, row)));
  };
  if (!alpha) return pass.add_png("colour.png", Needs::weights, colour);
  pass.add_png("colour.png", Needs::weights,
               [colour, fourth = *alpha](const Band& band, int col, int row) {
                 return Rgba(colour(band, col, row), fourth);
               });
}

void add_height_geotiff(RasterPass& pass, const std::string& name) {
  pass.add(open_geotiff(pass.stage(name), pass.lattice), Needs::height, in_metres(pass.out.recipe));
}

void add_hole_map(RasterPass& pass, const std::string& name) {
  pass.add_grey_png(name, Needs::ground, [](const Band& band) {
    return sample_holes(band.region, band.ground.lattice);
  });
}

void add_crop_map(RasterPass& pass) {
  if (!pass.out.recipe.villages.any()) return;
  pass.add_png("crops.png", Needs::ground, [](const Band& band, int col, int row) {
    return std::uint8_t(band.ground.crops(col, row).crop());
  });
}

}  // namespace comarca
