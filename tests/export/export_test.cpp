#include "export/export.h"
#include "core/base/platform.h"

#include <fmt/format.h>

#include "models/surfaces.h"
#include "support/helpers.h"

namespace comarca {
namespace {

using testing::HasSubstr;

ExportReport write(const Recipe& recipe, const ExportRequest& request) {
  Job job;
  return export_world(recipe, request, job);
}

int raw_sample(const std::string& bytes, std::size_t index) {
  return std::uint8_t(bytes[2 * index]) + 256 * std::uint8_t(bytes[2 * index + 1]);
}

/// 32 m square with one peak, at column 3 of row 1. Rock and trees are only on the peak.
Recipe lone_peak() {
  Recipe recipe = recipe_of("classic", {"map.size=32,32", "map.resolution=33", "map.grid=33",
                                        "map.relief=10", "trees.count=20000"});
  set_heights(recipe, 33, 33, [](int col, int row) { return col == 3 && row == 1 ? 1.0F : 0.0F; });
  return recipe;
}

/// Where a grid's greatest value lies, from 0 to 1 of its width and height.
template <class T, class Value>
glm::dvec2 peak_of(const Grid<T>& grid, Value value) {
  const auto i = int(std::ranges::max_element(grid, {}, value) - grid.begin());
  return glm::dvec2(i % grid.cols(), i / grid.cols()) /
         glm::dvec2(grid.cols() - 1, grid.rows() - 1);
}

void expect_on_the_peak(glm::dvec2 shares) {
  EXPECT_LT(glm::distance(shares * 32.0, glm::dvec2(3, 1)), 0.7);
}

void expect_splat_on_the_peak(const fs::path& file) {
  expect_on_the_peak(peak_of(read_picture(file), [](Rgba pixel) { return pixel.g; }));
}

void expect_raw_on_the_peak(const fs::path& file, int side) {
  const std::string bytes = bytes_of(file);
  ASSERT_EQ(bytes.size(), 2 * side * side);
  Grid<int> grid(side, side);
  for (int i = 0; i < grid.size(); ++i) grid[i] = raw_sample(bytes, i);
  expect_on_the_peak(peak_of(grid, std::identity()));
}

glm::dvec3 first_tree(const Scratch& folder) {
  return point_of(rows_of(folder / "trees.csv").at(0));
}

TEST(Orientation, Generic) {
  const Scratch folder;
  write(lone_peak(), {.folder = folder.path, .only = {"all"}});
  expect_on_the_peak(peak_of(samples_of(folder / "height.png"), std::identity()));
  expect_on_the_peak(peak_of(samples_of(folder / "layer_rock.png"), std::identity()));
  expect_splat_on_the_peak(folder / "splat_0.png");
  expect_raw_on_the_peak(folder / "height.raw", 33);
  expect_on_the_peak(on_map(first_tree(folder)) / 32.0);
  const Picture normals = read_picture(folder / "normal.png");
  EXPECT_GT(normals(4, 1).r, 200);  // faces east
  EXPECT_LT(normals(3, 2).g, 55);   // faces south, which is down
  EXPECT_EQ(shell(folder, "gdallocationinfo -valonly -geoloc height.tif 3 -1").out, "10\n");
  EXPECT_EQ(shell(folder, "gdallocationinfo -valonly height.png 3 1").out, "65535\n");
  EXPECT_EQ(shell(folder, "pngcheck -q *.png").status, 0);
}

TEST(Orientation, Unity) {
  const Scratch folder;
  write(lone_peak(), {folder.path, Target::unity});
  EXPECT_EQ(raw_sample(bytes_of(folder / "height.raw"), 2052 / 2), 65535);
  expect_splat_on_the_peak(folder / "splat_0.png");
  expect_on_the_peak(glm::dvec2(first_tree(folder).x, 32 - first_tree(folder).z) / 32.0);
  EXPECT_EQ(json_of(folder / "unity.json")["size"]["y"], 10);
  EXPECT_TRUE(fs::exists(folder / "Editor/ComarcaImporter.cs") &&
              fs::exists(folder / "textures/rock_normal.png"));
}

TEST(Orientation, Unreal) {
  const Scratch folder;
  Recipe recipe = lone_peak();
  recipe.map.relief = 512;
  write(recipe, {folder.path, Target::unreal});
  expect_raw_on_the_peak(folder / "height.r16", 127);
  expect_on_the_peak(peak_of(samples_of(folder / "height.png"), std::identity()));
  expect_on_the_peak(peak_of(samples_of(folder / "layer_rock.png"), std::identity()));
  expect_on_the_peak(glm::dvec2(first_tree(folder)) / 3200.0);
  EXPECT_THAT(bytes_of(folder / "IMPORT.md"),
              testing::AllOf(HasSubstr("Z 100 |"), HasSubstr("Z 25600")));
}

TEST(Orientation, Godot) {
  const Scratch folder;
  write(lone_peak(), {folder.path, Target::godot});
  expect_raw_on_the_peak(folder / "height.raw", 65);
  expect_splat_on_the_peak(folder / "splat_0.png");
  expect_on_the_peak(on_map(first_tree(folder)) / 32.0);
  const Grid<float> exr = first_channel_of(folder / "height.exr");
  EXPECT_EQ(exr.cols(), 64);
  EXPECT_EQ(exr(6, 2), 10);
}

TEST(Orientation, Blender) {
  const Scratch folder;
  write(lone_peak(), {folder.path, Target::blender, {"all"}});
  EXPECT_THAT(bytes_of(folder / "terrain.obj"), HasSubstr("v 3.000 10.000 1.000\n"));
  const Outcome dump = shell(folder, "assimp dump world.glb read.xml && tr -s ' ' <read.xml");
  EXPECT_THAT(dump.out, HasSubstr(" 3.000000 10.000000 1.000000\n")) << dump.err;
  const std::string glb = bytes_of(folder / "world.glb");
  const int text_size = raw_sample(glb, 6);
  const Json document = Json::parse(glb.substr(20, text_size));
  const int accessor =
      document["nodes"]
          .back()["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"];
  const int offset =
      document["bufferViews"][document["accessors"][accessor]["bufferView"].get<int>()]
              ["byteOffset"];
  glm::vec3 tree(0);
  glb.copy(reinterpret_cast<char*>(&tree), sizeof tree, 28 + text_size + offset);
  expect_on_the_peak(on_map(tree) / 32.0F);
}

TEST(Orientation, Tiled) {
  const Scratch folder;
  write(lone_peak(), {folder.path, Target::tiled});
  ASSERT_EQ(shell(folder, "QT_QPA_PLATFORM=offscreen tmxrasterizer map.tmj drawn.png").status, 0);
  const Picture drawn = read_picture(folder / "drawn.png");
  ASSERT_EQ(drawn.cols(), 32 * 16);
  const Picture tree = read_picture(folder / "tileset.png").crop(16, 0, 16, 16);
  EXPECT_TRUE(drawn.crop(3 * 16, 16, 16, 16) == tree);
  EXPECT_FALSE(drawn.crop(3 * 16, 30 * 16, 16, 16) == tree);
}

TEST(Export, GivesAnEngineTheNearestSizeWithTheSameCorners) {
  const Scratch folder;
  const Recipe recipe = recipe_of("classic", {"map.resolution=512", "map.size=256,128"});
  const ExportReport report = write(recipe, {folder.path, Target::unity, {"height"}});
  EXPECT_THAT(report.notes, testing::ElementsAre(HasSubstr("513 x 513")));
  const std::string raw = bytes_of(folder / "height.raw");
  ASSERT_EQ(raw.size(), 526338);
  write(recipe_of("classic", {"map.size=256,128"}), {folder.path, Target::generic, {"height"}});
  const Grid<int> plain = samples_of(folder / "height.png");
  EXPECT_EQ(raw_sample(raw, 0), plain(0, 128));
  EXPECT_EQ(raw_sample(raw, 513 * 513 - 1), plain(256, 0));
}

TEST(Export, EngineTilesShareTheirEdges) {
  const Scratch folder;
  write(small_world({"map.resolution=253"}),
        {.folder = folder.path, .target = Target::unreal, .tiles = {2, 2}});
  const auto tile = [&](const char* name) { return samples_of(folder / name / "height.png"); };
  ASSERT_EQ(tile("tile_1_1").size(), 127 * 127);
  EXPECT_TRUE(tile("tile_0_0").crop(126, 0, 1, 127) == tile("tile_1_0").crop(0, 0, 1, 127));
  EXPECT_TRUE(tile("tile_1_0").crop(0, 126, 127, 1) == tile("tile_1_1").crop(0, 0, 127, 1));
}

TEST(Export, SeparateProcessesWriteTheSameTiles) {
  const Scratch folder;
  const std::string command = "comarca export --set map.grid=129 --resolution 129 --tiles 2x2";
  const Outcome outcome =
      shell(folder, fmt::format("{0} -o one && printf '%s\\n' 0,0 1,0 0,1 1,1 | xargs -P4 -n1 {0} "
                                "-o many --tile && diff -r one many",
                                command));
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;

  write(recipe_of("default", {"map.grid=129", "map.resolution=129"}), {folder / "whole"});
  EXPECT_TRUE(samples_of(folder / "many/tile_1_0/height.png") ==
              samples_of(folder / "whole/height.png").crop(64, 0, 65, 65));
  std::size_t trees = 0;
  for (const fs::path& tile : fs::directory_iterator(folder / "many"))
    trees += rows_of(tile / "trees.csv").size();
  EXPECT_EQ(trees, rows_of(folder / "whole/trees.csv").size());
}

TEST(Export, AWindowIsAPartOfTheWhole) {
  const Scratch folder;
  write(small_world(), {folder / "whole"});
  write(small_world({"map.resolution=33"}),
        {.folder = folder / "part", .window = Box{{320, 640}, {1344, 1152}}});
  for (const char* name : {"height.png", "layer_rock.png", "water.png", "cover_grass.png"}) {
    EXPECT_TRUE(samples_of(folder / "part" / name) ==
                samples_of(folder / "whole" / name).crop(10, 20, 33, 17))
        << name;
  }
  EXPECT_EQ(json_of(folder / "part/world.json")["origin"], Json::array({320, 640}));
}

TEST(Export, ACancelledOrFailedOneLeavesEarlierFilesWhole) {
  const Scratch folder;
  write(recipe_of("classic"), {folder / "out"});
  fs::copy(folder / "out", folder / "before");
  Job job;
  job.cancel();
  EXPECT_THROW(export_world(small_world(), {folder / "out"}, job), Cancelled);
  const Outcome full = shell(folder,
                             "trap '' XFSZ; ulimit -f 100; comarca export --preset classic "
                             "--resolution 999 --only all -o out");
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err,
              HasSubstr(is_windows ? "cannot write" : "too large"));  // Windows has no such limit
  const std::string interrupt =
      "comarca export --preset classic --resolution 16385 -o out & "
      "until ls -a out | grep -q height.png.*part; do sleep 0.02; done; kill -{} $!; wait $!";
  EXPECT_EQ(shell(folder, fmt::format(fmt::runtime(interrupt), "INT")).status, 1);
  EXPECT_EQ(shell(folder, "diff -r out before").out, "");
  shell(folder, fmt::format(fmt::runtime(interrupt), "KILL"));
  EXPECT_EQ(shell(folder, "diff -r -x '.*.part' -x .comarca-lock out before").out, "");
}

TEST(Export, AReducedMeshKeepsItsErrorAndCoversTheMapOnce) {
  const World world = generate(small_world({"map.size=3000,2000", "map.resolution=150"}));
  const SampledGround& ground = *world.patch.ground;
  const Surface surface = terrain_surface(ground, 6);
  EXPECT_LT(surface.positions.size(), 0.8 * ground.height.size());
  double area = 0;
  for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
    const glm::dvec3 a = surface.positions[surface.indices[i]];
    const glm::dvec3 b = surface.positions[surface.indices[i + 1]];
    const glm::dvec3 c = surface.positions[surface.indices[i + 2]];
    ASSERT_GT(glm::cross(b - a, c - a).y, 0);
    area += glm::cross(b - a, c - a).y / 2;
    for (const glm::dvec3 middle : {(a + b) / 2.0, (b + c) / 2.0, (c + a) / 2.0}) {
      const glm::ivec2 cell = ground.lattice.nearest(on_map(middle));
      if (glm::distance(ground.lattice.at(cell.x, cell.y), on_map(middle)) > 0.01) continue;
      ASSERT_NEAR(middle.y, ground.height(cell.x, cell.y), 6.001);
    }
  }
  EXPECT_NEAR(area / ground.lattice.box().size().x / ground.lattice.box().size().y, 1, 1e-5);
}

}  // namespace
}  // namespace comarca
