#include "export/kit/kit.h"

#include <fmt/format.h>

#include "export/kit/start.h"
#include "formats/materials.h"
#include "formats/raster/pictures.h"

namespace comarca {
namespace {

void write_kit_layers(Kit& kit) {
  const std::vector<Layer>& layers = kit.out.recipe.layers;
  const std::vector<GroundTexture> textures = load_textures(layers);
  const auto file = [](std::size_t layer, const char* kind) {
    return fmt::format("textures/layer_{}_{}.png", layer, kind);
  };
  parallel_for(int(layers.size()), [&](int i) {
    kit.out.write_png(file(i, "colour"), tinted(textures[i].colour, layers[i].look.tint));
    kit.out.write_png(file(i, "normal"), textures[i].normal);
  });
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const LayerLook& look = layers[i].look;
    kit.manifest["layers"].push_back({{"name", layers[i].name},
                                      {"colour", file(i, "colour")},
                                      {"normal", file(i, "normal")},
                                      {"tile_size", look.tile_size},
                                      {"variation", look.variation},
                                      {"is_rock", is_rock(look.texture)}});
  }
}

}  // namespace

Json Kit::point(glm::dvec3 position) const {
  const glm::dvec3 millimetres =
      glm::round((position + glm::dvec3(0, out.recipe.map.floor, 0)) * 1000.0);
  return {millimetres.x / 1000, millimetres.y / 1000, millimetres.z / 1000};
}

void write_kit(const ExportFolder& out) {
  constexpr int most_mesh_samples = 2049;
  constexpr std::array afternoon_sun{-0.686, 0.596, 0.417};
  ExportFolder folder = out;
  folder.folder /= "kit";
  folder.lattice = lattice_over(out.lattice.box(), std::max(out.lattice.cols, out.lattice.rows));
  const Lattice& lattice = folder.lattice;
  const MapParams& map = out.recipe.map;
  Kit kit{folder,
          {{"origin", {lattice.x(0), lattice.z(0)}},
           {"columns", lattice.cols},
           {"rows", lattice.rows},
           {"spacing", lattice.spacing},
           {"height_min", out.lowest_altitude()},
           {"height_max", map.floor + out.heights.high},
           {"sea_level", map.floor + out.recipe.sea_level() * map.relief},
           {"sun", afternoon_sun}}};
  const std::vector<Tree> trees = write_kit_rasters(kit);
  out.job.report("Building meshes", 0);
  const Region region =
      out.generator.solve(out.recipe, lattice.grown(1).box(), Effort::bare, out.job);
  const Ground ground =
      sample_ground(region,
                    lattice_over(lattice.box(),
                                 std::min(std::max(lattice.cols, lattice.rows), most_mesh_samples)),
                    out.job);
  const Start start = find_start(ground, region.settlement);
  kit.manifest["start"] = kit.point(at_height(start.place, double(ground.height_at(start.place))));
  kit.manifest["start_facing"] = {start.facing.x, 0, start.facing.y};
  out.job.timed("meshes", [&] { write_kit_structures(kit, region, ground); });
  out.job.report("Building meshes", 0.6F);
  out.job.timed("textures", [&] { write_kit_layers(kit); });
  out.job.timed("plants", [&] { write_kit_plants(kit, trees); });
  write_kit_splines(kit, region, ground);
  folder.write("kit.json", kit.manifest.dump() + "\n");
}

}  // namespace comarca
