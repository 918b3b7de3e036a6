#include <fmt/format.h>

#include "export/kit/kit.h"
#include "export/parts.h"
#include "export/rock_files.h"
#include "models/materials.h"

namespace comarca {
namespace {

void add_float_heights(RasterPass& pass) {
  pass.add(pass.out.open_numbers("heights.bin", pass.lattice.cols), Needs::ground,
           [floor = float(pass.out.recipe.map.floor)](const Band& band, int col, int row) {
             return floor + band.ground.height(col, row);
           });
}

void add_way_maps(RasterPass& pass) {
  constexpr float offset_span = 12;  // metres either way
  pass.add_png("ways.png", Needs::ground, [](const Band& band, int col, int row) {
    const glm::vec2 offset = 0.5F + band.ground.to_road(col, row) / (2 * offset_span);
    return Rgba(to_byte(offset.x), to_byte(offset.y), band.ground.ways(col, row).half_width, 255);
  });
  pass.add_png("yards.png", Needs::ground, [](const Band& band, int col, int row) {
    const Way way = band.ground.ways(col, row);
    const Crop crop = band.ground.crops(col, row).crop();
    const bool is_corn = crop == Crop::wheat || crop == Crop::barley || crop == Crop::flax;
    const int centimetres = is_corn ? 90 : crop == Crop::vineyard ? 130 : 35;
    return Colour(way.paving, way.yard, is_tilled(crop) && crop != Crop::fallow ? centimetres : 0);
  });
  pass.add_png("furrows.png", Needs::ground, [](const Band& band, int col, int row) {
    const CropSample field = band.ground.crops(col, row);
    return is_tilled(field.crop()) ? std::max<std::uint8_t>(field.furrows, 1) : std::uint8_t(0);
  });
}

/// Writes paint.png, a colour overlay: forest floor, then fields with their hedges' shade, then
/// roads.
void add_paint(RasterPass& pass, bool has_trees) {
  // Without single trees, the paint has the colour of their crowns.
  const glm::vec4 forest = has_trees ? glm::vec4(to_linear({54, 62, 40}), 0.75F)
                                     : glm::vec4(to_linear({58, 84, 44}), 1.6F);
  const float closure = crown_closure(pass.out.recipe);
  const glm::vec3 turf = mean_colour(pass.out.recipe.layers[0].look);
  const auto spacing = float(pass.lattice.spacing);
  pass.add_png("paint.png", Needs::canopy, [=](const Band& band, int col, int row) {
    const SampledGround& ground = band.ground;
    glm::vec4 paint(0);  // premultiplied
    const auto lay = [&](glm::vec3 colour, float cover) {
      paint = blend(paint, glm::vec4(colour, 1), cover);
    };
    lay(forest, saturate(forest.a * closure * band.canopy(col, row)));
    CropSample field = ground.crops(col, row);
    if (field.depth > 0) {
      const float inside = (from_byte(field.depth) - 0.5F) * 2 * CropSample::reach;  // samples
      field.depth = 255;
      lay(crop_colour(field, turf),
          saturate(0.5F + inside) * (is_tilled(field.crop()) ? 1 : 0.55F));
      const float off_bank =
          std::abs(glm::fract(ground.height(col, row) / float(terrace_rise)) - 0.5F);
      if (field.is_terraced())
        lay(to_linear({70, 78, 50}), 0.8F * saturate(inside) * smoothstep(0.3F, 0.08F, off_bank));
      if (field.fence() != Fence::none)
        lay(to_linear({62, 72, 44}),
            0.6F * saturate(1 - std::abs(inside + float(headland_width) / 2 / spacing)));
    }
    const Way way = ground.ways(col, row);
    if (way.half_width > 0) {
      const float paved = std::max(0.5F - gap_to_way(ground.to_road(col, row), way) / spacing,
                                   2 * from_byte(way.yard) - 0.5F);
      lay(to_linear({134, 122, 100}), saturate(paved));
    }
    return paint.a > 0 ? to_pixel(glm::vec3(paint) / paint.a, paint.a) : to_pixel(turf, 0);
  });
}

}  // namespace

KitPopulation write_kit_rasters(Kit& kit) {
  constexpr int least_layers = 8;
  constexpr int most_doubled = 2049;  // samples: up to this, the paint is twice as fine
  const Lattice& lattice = kit.out.lattice;
  KitPopulation population{{}, std::vector<std::vector<Object>>(kit.out.recipe.scatter.size())};
  RasterPass pass(kit.out, lattice);
  add_float_heights(pass);
  add_splat_maps(pass, "weights", least_layers);
  add_way_maps(pass);
  if (kit.detail == KitDetail::full) {
    pass.add_png("cover.png", Needs::woods,
                 [](const Band& band, int col, int row) { return band.cover(col, row); });
    pass.watch_objects([&](const Band& band) {
      for (std::size_t rule = 0; rule < band.objects.size(); ++rule)
        std::ranges::copy(band.objects[rule], std::back_inserter(population.objects[rule]));
    });
  }
  if (kit.detail != KitDetail::horizon) {
    add_hole_map(pass);
    population.crags = gather_crags(pass);
    pass.watch_rock(Needs::woods, [&](const Band& band) {
      std::ranges::move(trees_of(band), std::back_inserter(population.trees));
    });
  }
  pass.run();

  const glm::ivec2 samples(lattice.cols, lattice.rows);
  RasterPass paint(kit.out,
                   std::max(samples.x, samples.y) > most_doubled
                       ? lattice
                       : lattice_from(lattice.box().low, 2 * samples - 1, lattice.spacing / 2));
  add_paint(paint, kit.detail != KitDetail::horizon);
  paint.run();
  return population;
}

}  // namespace comarca
