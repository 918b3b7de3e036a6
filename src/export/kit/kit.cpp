#include "export/kit/kit.h"

#include <fmt/format.h>

#include "export/kit/start.h"
#include "io/pictures/pictures.h"
#include "models/materials.h"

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
                                      {"tile_depth", tile_depth(look, textures[i])},
                                      {"variation", look.variation},
                                      {"is_rock", is_rock(look.texture)}});
  }
}

/// The samples of a kit, whose cells are square even where the engine's heightmap has oblong ones.
/// Tiles are cut from one lattice, so that they meet without a gap.
Lattice kit_lattice(const Lattice& tile, const Lattice& whole) {
  if (tile.cols == whole.cols && tile.rows == whole.rows)
    return lattice_over(tile.box(), std::max(tile.cols, tile.rows));
  const double spacing = std::max(whole.cell_size().x, whole.cell_size().y);
  const glm::dvec2 scale = whole.cell_size() / spacing;
  const glm::dvec2 from(tile.first_col - whole.first_col, tile.first_row - whole.first_row);
  const glm::ivec2 first = glm::round(from * scale);
  const glm::ivec2 last = glm::round((from + glm::dvec2(tile.cols - 1, tile.rows - 1)) * scale);
  const glm::ivec2 count = glm::max(last - first, 1) + 1;
  return lattice_from(whole.box().low, count, spacing).part(first.x, first.y, count.x, count.y);
}

/// The lattice, of limited size, that meshes and the spawn point take their heights from.
Lattice mesh_lattice(const Lattice& lattice) {
  constexpr int most_samples = 2049;
  return lattice_over(lattice.box(), std::min(std::max(lattice.cols, lattice.rows), most_samples));
}

void write_kit_start(Kit& kit, const Region& region, const SampledGround& ground,
                     const Lattice& whole) {
  Start start = find_spawn_point(region, ground.lattice, kit.out.job);
  if (kit.out.request.tiles != glm::ivec2(1)) {
    const Start of_all = find_spawn_point_of_all_tiles(kit.out, mesh_lattice(whole));
    const bool is_here = kit.out.lattice.box().owns(of_all.place);
    if (is_here) start = of_all;
    kit.manifest["has_level_start"] = is_here;
  }
  kit.manifest["start"] = kit.point(at_height(start.place, double(ground.height_at(start.place))));
  kit.manifest["start_facing"] = {start.facing.x, 0, start.facing.y};
}

}  // namespace

glm::dvec2 offset_for_floats(const Box& area) {
  constexpr double furthest = 16384;  // metres; beyond, a 32-bit position steps by 2 mm or more
  return std::max(std::abs(area.low.x), std::abs(area.low.y)) > furthest ? area.low : glm::dvec2(0);
}

glm::dvec3 Kit::relative(glm::dvec3 position) const {
  return position + at_height(0.0 - offset, out.recipe.map.floor);
}

Json Kit::point(glm::dvec3 position) const {
  const glm::dvec3 millimetres =
      glm::round((position + glm::dvec3(0, out.recipe.map.floor, 0)) * 1000.0);
  return {millimetres.x / 1000, millimetres.y / 1000, millimetres.z / 1000};
}

Json kit_entries_beyond_tile(const ExportFolder& tile, const Region& region) {
  std::vector<std::string> notes;
  const Lattice whole = plan_lattice(tile.recipe, tile.request, notes);
  ExportFolder folder = tile;
  folder.lattice = kit_lattice(tile.lattice, whole);
  Kit kit{folder, {}, {}};
  write_kit_splines(kit, region);
  const Start start = find_spawn_point_of_all_tiles(folder, mesh_lattice(whole));
  if (folder.lattice.box().owns(start.place))
    kit.manifest["start"] = {start.place.x, start.place.y, start.facing.x, start.facing.y};
  return kit.manifest;
}

void write_kit(const ExportFolder& out) {
  constexpr std::array afternoon_sun{-0.686, 0.596, 0.417};
  ExportFolder folder = out;
  folder.folder /= "kit";
  std::vector<std::string> notes;
  const Lattice whole = plan_lattice(out.recipe, out.request, notes);
  folder.lattice = kit_lattice(out.lattice, whole);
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
           {"sun", afternoon_sun}},
          offset_for_floats(lattice.box())};
  if (kit.offset != glm::dvec2(0)) kit.manifest["offset"] = {kit.offset.x, kit.offset.y};
  const KitPopulation population = write_kit_rasters(kit);
  out.job.report("Building meshes", 0);
  const Region region =
      out.generator.solve(out.recipe, lattice.grown(1).box(), Effort::bare, out.job);
  const SampledGround ground = sample_ground(region, mesh_lattice(lattice), out.job);
  write_kit_start(kit, region, ground, whole);
  out.job.timed("meshes", [&] { write_kit_structures(kit, region, ground); });
  out.job.report("Building meshes", 0.6F);
  out.job.timed("textures", [&] { write_kit_layers(kit); });
  out.job.timed("plants", [&] { write_kit_plants(kit, population.trees); });
  out.job.timed("objects", [&] { write_kit_objects(kit, region, ground, population.objects); });
  write_kit_rock(kit, *population.crags);
  write_kit_splines(kit, region);
  folder.write("kit.json", kit.manifest.dump() + "\n");
}

}  // namespace comarca
