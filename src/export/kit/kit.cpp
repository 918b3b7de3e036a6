#include "export/kit/kit.h"

#include <fmt/format.h>

#include "export/kit/start.h"

namespace comarca {
namespace {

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

void write_kit_start(Kit& kit, const Region& region, const SampledGround& ground) {
  Start start = find_spawn_point(region, ground.lattice, kit.out.job);
  if (kit.out.request.tiles != glm::ivec2(1)) {
    const Start of_all = find_spawn_point_of_all_tiles(kit.out, mesh_lattice(kit.out.whole));
    const bool is_here = kit.out.lattice.box().owns(of_all.place);
    if (is_here) start = of_all;
    kit.manifest["has_level_start"] = is_here;
  }
  kit.manifest["start"] = kit.point(at_height(start.place, double(ground.height_at(start.place))));
  kit.manifest["start_facing"] = {start.facing.x, 0, start.facing.y};
}

/// Writes all that lies on the lattice of `out`. `finish` may add to the manifest.
void write_contents(const ExportFolder& out, const KitAssets& assets, KitDetail detail,
                    glm::dvec2 offset,
                    const std::function<void(Kit&, const Region&, const SampledGround&)>& finish) {
  constexpr std::array afternoon_sun{-0.686, 0.596, 0.417};
  const Lattice& lattice = out.lattice;
  const MapParams& map = out.recipe.map;
  Kit kit{out,
          {{"origin", {lattice.x(0), lattice.z(0)}},
           {"columns", lattice.cols},
           {"rows", lattice.rows},
           {"spacing", lattice.spacing},
           {"height_min", out.lowest_altitude()},
           {"height_max", map.floor + out.heights.high},
           {"sea_level", map.floor + out.recipe.sea_level() * map.relief},
           {"sun", afternoon_sun},
           {"layers", assets.layers}},
          assets,
          detail,
          offset};
  if (offset != glm::dvec2(0)) kit.manifest["offset"] = {offset.x, offset.y};
  const KitPopulation population = write_kit_rasters(kit);

  out.job.report("Building meshes", 0);
  const Region region = out.solve(lattice.grown(1).box(), Effort::bare);
  const SampledGround ground = sample_ground(region, mesh_lattice(lattice), out.job);
  side_by_side(
      [&] {
        if (detail != KitDetail::horizon)
          out.job.timed("meshes", [&] { write_kit_structures(kit, region, ground); });
      },
      [&] { write_kit_water(kit, region, ground); });
  if (detail != KitDetail::horizon) {
    out.job.report("Building meshes", 0.6F);
    write_kit_plants(kit, population.trees);
    write_kit_objects(kit, region, ground, population.objects);
    write_kit_rock(kit, *population.crags);
    write_kit_splines(kit, region);
  }
  finish(kit, region, ground);
  out.write("kit.json", kit.manifest.dump() + "\n");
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
  ExportFolder folder = tile;
  folder.lattice = kit_lattice(tile.lattice, tile.whole);
  const KitAssets none;
  Kit kit{folder, {}, none, KitDetail::full, {}};
  write_kit_splines(kit, region);
  const Start start = find_spawn_point_of_all_tiles(folder, mesh_lattice(tile.whole));
  if (folder.lattice.box().owns(start.place))
    kit.manifest["start"] = {start.place.x, start.place.y, start.facing.x, start.facing.y};
  return kit.manifest;
}

fs::path folder_of_kit_assets(const ExportRequest& request) {
  return request.folder / (request.tiles == glm::ivec2(1) ? "kit" : "shared");
}

void write_kit(const ExportFolder& out, const KitAssets& assets) {
  constexpr int horizon_samples = 129;
  const bool is_tile = out.request.tiles != glm::ivec2(1);
  ExportFolder folder = out;
  folder.folder /= "kit";
  folder.lattice = kit_lattice(out.lattice, out.whole);
  const glm::dvec2 offset = offset_for_floats(folder.lattice.box());
  write_contents(folder, assets, KitDetail::full, offset,
                 [&](Kit& kit, const Region& region, const SampledGround& ground) {
                   write_kit_start(kit, region, ground);
                   if (is_tile) kit.manifest["shared"] = "../../shared";
                 });
  if (!is_tile) return;
  folder.folder /= "far";
  folder.lattice =
      lattice_over(folder.lattice.box(),
                   std::min(horizon_samples, std::max(folder.lattice.cols, folder.lattice.rows)));
  write_contents(folder, assets, KitDetail::horizon, offset,
                 [](Kit& kit, const Region& /*region*/, const SampledGround& /*ground*/) {
                   kit.manifest["shared"] = "../../../shared";
                 });
}

void write_chunk_kit(const ExportFolder& out, const KitAssets& assets, KitDetail detail) {
  // Neighbours mostly share an offset, so a shader that lays textures by position shows no seam.
  constexpr double offset_step = 16384;  // metres
  const glm::dvec2 offset =
      glm::floor(out.lattice.box().low / offset_step + 0.5) * offset_step + 0.0;
  write_contents(out, assets, detail, offset,
                 [](Kit& /*kit*/, const Region& /*region*/, const SampledGround& /*ground*/) {});
}

}  // namespace comarca
