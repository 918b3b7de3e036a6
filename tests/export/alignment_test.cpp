// The positions in an export lie on the rasters of that export, also on oblong maps and in tiles.
#include <fmt/format.h>

#include <cstring>

#include "export/export.h"
#include "support/helpers.h"

namespace comarca {
namespace {

/// Metres: the steps of a 16-bit heightmap, and the rounding of the tables.
constexpr double altitude_tolerance = 0.02;

ExportReport export_oblong(const std::string& size, const ExportRequest& request) {
  Job job;
  return export_world(small_world({"map.size=" + size, "map.resolution=253", "trees.count=6000",
                                   "castles.count=0", "villages.count=0"}),
                      request, job);
}

/// Altitudes as an engine would place them.
struct Heightmap {
  Grid<float> altitudes;
  glm::dvec2 origin;
  glm::dvec2 cell;

  /// The most metres that any of the points is above or below it.
  double worst_miss(const std::vector<glm::dvec3>& points) const {
    double worst = 0;
    int covered = 0;
    for (const glm::dvec3 point : points) {
      const glm::dvec2 place = (on_map(point) - origin) / cell;
      if (place.x > altitudes.cols() - 1 || place.y > altitudes.rows() - 1) continue;
      worst = std::max(worst, std::abs(point.y - on_triangles(altitudes, place)));
      ++covered;
    }
    EXPECT_GT(covered, std::max(0.9 * double(points.size()), 20.0));
    return worst;
  }
};

glm::dvec2 origin_in(const Json& manifest) {
  return {manifest["origin"][0], manifest["origin"][1]};
}

Heightmap raw_heightmap(const fs::path& folder, const char* name) {
  const Json world = json_of(folder / "world.json");
  const double low = world["height_min"];
  const double step = (world["height_max"].get<double>() - low) / 65535;
  Grid<float> altitudes(world["columns"].get<int>(), world["rows"].get<int>());
  const std::string bytes = bytes_of(folder / name);
  for (int i = 0; i < altitudes.size(); ++i) {
    const int sample = std::uint8_t(bytes.at(2 * i)) + 256 * std::uint8_t(bytes.at(2 * i + 1));
    altitudes[i] = float(low + step * sample);
  }
  return {altitudes, origin_in(world), {world["cell_size"], world["cell_depth"]}};
}

Heightmap kit_heightmap(const fs::path& folder) {
  const Json kit = json_of(folder / "kit/kit.json");
  Grid<float> altitudes(kit["columns"].get<int>(), kit["rows"].get<int>());
  const std::string bytes = bytes_of(folder / "kit/heights.bin");
  std::memcpy(altitudes.data(), bytes.data(),
              std::min(bytes.size(), sizeof(float) * altitudes.size()));
  return {altitudes, origin_in(kit), glm::dvec2(kit["spacing"].get<double>())};
}

std::vector<glm::dvec3> trees_in(const fs::path& table) {
  std::vector<glm::dvec3> trees;
  for (const auto& row : rows_of(table)) trees.push_back(point_of(row));
  return trees;
}

TEST(Alignment, GodotHasATreeTableForEachOfItsSurfaces) {
  const Scratch folder;
  export_oblong("4096,2500", {folder.path, Target::godot, {"height", "trees", "kit"}});
  const Heightmap kit = kit_heightmap(folder.path);
  const Heightmap exr{first_channel_of(folder / "height.exr"), kit.origin, kit.cell};
  const std::vector<glm::dvec3> trees = trees_in(folder / "trees.csv");
  EXPECT_LT(exr.worst_miss(trees), altitude_tolerance);
  EXPECT_LT(kit.worst_miss(trees), altitude_tolerance);
  EXPECT_LT(
      raw_heightmap(folder.path, "height.raw").worst_miss(trees_in(folder / "trees_hterrain.csv")),
      altitude_tolerance);

  export_oblong("4096,4096", {folder / "square", Target::godot, {"trees"}});
  EXPECT_FALSE(fs::exists(folder / "square/trees_hterrain.csv"));
}

TEST(Alignment, UnrealsLandscapeHasTheSquareCellsOfTheKitInWholeComponents) {
  const Scratch folder;
  const ExportReport report =
      export_oblong("2500,4096", {folder.path, Target::unreal, {"height", "trees", "kit"}});
  const Heightmap landscape = raw_heightmap(folder.path, "height.r16");
  EXPECT_EQ(landscape.altitudes.cols(), 3 * 63 + 1);
  EXPECT_EQ(landscape.altitudes.rows(), 4 * 63 + 1);
  EXPECT_EQ(landscape.cell, glm::dvec2(4096.0 / 252));
  EXPECT_THAT(report.notes, testing::Contains(testing::HasSubstr("572 m past the east edge")));
  EXPECT_THAT(bytes_of(folder / "IMPORT.md"), testing::HasSubstr("| Resolution | 190 x 253 |"));

  std::vector<glm::dvec3> trees = trees_in(folder / "trees.csv");
  for (glm::dvec3& tree : trees) tree = glm::dvec3(tree.x, tree.z, tree.y) / 100.0;
  EXPECT_LT(landscape.worst_miss(trees), altitude_tolerance);
  EXPECT_LT(kit_heightmap(folder.path).worst_miss(trees), altitude_tolerance);
}

TEST(Alignment, UnrealsNamedTilesSideBySideAreTheWholeLandscape) {
  const Scratch folder;
  const std::vector<std::string> only{"height"};
  export_oblong("4096,4096", {folder / "whole", Target::unreal, only});
  export_oblong("4096,4096", {folder / "cut", Target::unreal, only, {}, {2, 2}});
  const Grid<int> whole = samples_of(folder / "whole/height.png");
  for (const int x : {0, 1}) {
    for (const int y : {0, 1}) {
      EXPECT_TRUE(samples_of(folder / fmt::format("cut/tiles/height_x{}_y{}.png", x, y)) ==
                  whole.crop(126 * x, 126 * y, 126, 126));
    }
  }
  EXPECT_THAT(bytes_of(folder / "cut/tile_0_0/IMPORT.md"),
              testing::HasSubstr("| Overall Resolution | 253 x 253."));
}

TEST(Alignment, TheKitsOfOblongTilesMeet) {
  const Recipe recipe = small_world({"map.size=4096,2500", "map.resolution=257"});
  for (const Target target : {Target::unity, Target::godot, Target::unreal}) {
    std::vector<std::string> notes;
    const Lattice whole =
        plan_lattice(recipe, {.folder = {}, .target = target, .tiles = {2, 2}}, notes);
    const Lattice tile = whole.part(0, 0, whole.cols / 2 + 1, whole.rows / 2 + 1);
    const Lattice kit = lattice_over(tile.box(), std::max(tile.cols, tile.rows));
    EXPECT_LT(glm::distance(kit.box().high, tile.box().high), 1e-6) << target_names[int(target)];
  }
}

}  // namespace
}  // namespace comarca
