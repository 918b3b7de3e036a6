#include <fmt/format.h>
#include <gmock/gmock.h>
#include <cstring>

#include "export/export.h"
#include "export/targets/targets.h"
#include "formats/raster/pictures.h"
#include "formats/raster/rasters.h"
#include "mesh/buildings/finishes.h"
#include "mesh/plants/models.h"
#include "mesh/plants/plant_meshes.h"
#include "support/helpers.h"

namespace comarca {
namespace {

using testing::Contains;
using testing::HasSubstr;

const std::string small_country =
    " --set map.grid=129 --resolution 257 --set trees.count=20000 --set villages.count=3 ";

template <class T>
std::vector<T> values_of(const fs::path& file) {
  const std::string bytes = bytes_of(file);
  std::vector<T> values(bytes.size() / sizeof(T));
  std::memcpy(values.data(), bytes.data(), bytes.size());
  return values;
}

TEST(Kit, AgreesWithTheGenericExport) {
  const Scratch folder;
  ASSERT_EQ(
      shell(folder, "comarca export -o . --only all --set map.floor=500" + small_country).status,
      0);
  const Json kit = json_of(folder / "kit/kit.json");
  const std::vector heights = values_of<float>(folder / "kit/heights.bin");
  const Grid<int> samples = samples_of(folder / "height.png");
  ASSERT_EQ(std::ssize(heights), samples.size());
  for (int i = 0; i < samples.size(); ++i)
    ASSERT_NEAR(heights[i],
                blend<double>(kit["height_min"], kit["height_max"], samples[i] / 65535.0), 0.01);

  std::map<std::pair<int, int>, std::vector<std::string>> listed;
  const auto spot = [](double x, double z) {
    return std::pair(round_to_int(x * 2), round_to_int(z * 2));
  };
  for (const auto& row : rows_of(folder / "trees.csv"))
    listed[spot(point_of(row).x, point_of(row).z)] = row;
  int found = 0;
  int all = 0;
  for (const Json& species : kit["species"]) {
    for (const std::array<float, 12>& matrix : values_of<std::array<float, 12>>(
             folder / "kit" / species["instances"].get<std::string>())) {
      const auto row = listed.find(spot(matrix[3], matrix[11]));
      found += row != listed.end() && row->second[3] == species["name"] &&
                       std::abs(point_of(row->second).y - matrix[7]) < 0.01 &&
                       std::abs(std::stod(row->second[5]) - matrix[5]) < 0.001
                   ? 1
                   : 0;
      ++all;
    }
  }
  EXPECT_EQ(all, std::ssize(rows_of(folder / "trees.csv")));
  EXPECT_GT(found, 0.99 * all);  // the rest were rounded to another spot

  std::set<std::string> kinds;
  for (const char* list : {"structures", "splines"}) {
    for (const Json& item : kit[list]) kinds.insert(item["kind"]);
  }
  EXPECT_THAT(kinds, testing::IsSupersetOf({"castle", "village", "ways", "river", "road", "lane"}));
  for (const char* file : {"structures", "structures_far", "water", "plants"}) {
    EXPECT_EQ(shell(folder, fmt::format("assimp info kit/{}.glb", file)).status, 0) << file;
  }
}

TEST(Kit, WaterFlowsDownItsRiver) {
  const World world = generate(small_world({"map.resolution=513"}), Effort::bare);
  const Surface water = flowing_water(*world.patch.ground, world.region.terrain->rivers);
  const River& river = *std::ranges::max_element(
      world.region.terrain->rivers, {}, [](const River& one) { return one.points.size(); });
  const int middle = int(river.points.size()) / 2;
  const auto nearest = std::ranges::min_element(water.positions, {}, [&](glm::vec3 p) {
    return glm::distance(glm::dvec2(on_map(p)), on_map(river.points[middle]));
  });
  const glm::dvec2 flow = water.flows[nearest - water.positions.begin()];
  EXPECT_GT(glm::dot(flow, heading_at(on_map(river.points), middle)), 0.3);
}

TEST(Kit, TreesAreAsTallAsTheirPicturesAndSimplerAtEachLevel) {
  const Picture view(sprite_size, sprite_size);
  for (int sprite = 0; sprite <= int(Sprite::palm); ++sprite) {
    const PlantMeshes meshes = tree_meshes({Sprite(sprite), 10, {}, {}}, view, view);
    const float top =
        10 * std::ranges::max(model_tree(Sprite(sprite)).splats, {}, [](const Splat& one) {
               return one.centre.y;
             }).centre.y;
    ASSERT_EQ(meshes.lods.size(), plant_lods);
    EXPECT_LT(meshes.lods[0].indices.size(), 3 * 1200);
    for (int lod = 1; lod < plant_lods; ++lod) {
      EXPECT_LT(meshes.lods[lod].indices.size(), meshes.lods[lod - 1].indices.size() / 2) << sprite;
      EXPECT_NEAR(std::ranges::max(meshes.lods[lod - 1].positions, {}, &glm::vec3::y).y, top, 1)
          << sprite;
    }
  }
}

TEST(Kit, FinishesTileWithoutASeam) {
  for (int finish = 0; finish < std::ssize(finish_names); ++finish) {
    const Picture picture = finish_picture(Finish(finish));
    const int last = picture.cols() - 1;
    const auto step = [&](int a, int b) {
      return difference(picture.crop(a, 0, 1, picture.rows()),
                        picture.crop(b, 0, 1, picture.rows()));
    };
    double greatest = 0;
    for (int col = 0; col < last; ++col) greatest = std::max(greatest, step(col, col + 1));
    EXPECT_LE(step(last, 0), 1.2 * greatest + 0.5) << finish_names[finish];
  }
}

TEST(Godot, ExportingAgainKeepsTheUsersSceneAndDropsWhatIsGone) {
  const Scratch folder;
  ASSERT_EQ(shell(folder, "comarca export --for godot -o game" + small_country).status, 0);
  EXPECT_TRUE(fs::exists(folder / "game/kit/water.glb"));
  ASSERT_EQ(shell(folder,
                  "echo mine | tee -a game/world.tscn game/project.godot game/kit/notes.txt && "
                  "comarca export --for godot --preset classic -o game && comarca export --for "
                  "godot --preset classic -o game/land")
                .status,
            0);
  for (const char* file : {"world.tscn", "project.godot", "kit/notes.txt"})
    EXPECT_THAT(bytes_of(folder / "game" / file), testing::EndsWith("mine\n"));
  EXPECT_EQ(json_of(folder / "game/kit/kit.json")["spacing"], 1);
  EXPECT_FALSE(fs::exists(folder / "game/kit/water.glb"));
  EXPECT_TRUE(fs::exists(folder / "game/land/world.tscn"));
  EXPECT_FALSE(fs::exists(folder / "game/land/project.godot"));
}

TEST(Kit, OnlyThoseOfTheLastExportAreFound) {
  const Scratch folder;
  const auto kits_after = [&](const std::string& tiles) {
    return shell(folder,
                 "comarca export --preset classic --resolution 33 --only kit -o . --tiles " +
                     tiles + " && find . -name kit.json | sort")
        .out;
  };
  EXPECT_EQ(kits_after("1x1"), "./kit/kit.json\n");
  EXPECT_EQ(kits_after("1x2"), "./tile_0_0/kit/kit.json\n./tile_0_1/kit/kit.json\n");
  EXPECT_EQ(kits_after("2x1"), "./tile_0_0/kit/kit.json\n./tile_1_0/kit/kit.json\n");
  EXPECT_EQ(kits_after("1x1"), "./kit/kit.json\n");
}

TEST(Godot, ThePluginsGetAWeightForEverySample) {
  const Scratch folder;
  ASSERT_EQ(shell(folder, "comarca export --for godot --only layers -o ." + small_country).status,
            0);
  for (const Rgba weights : read_picture(folder / "splat_four.png"))
    ASSERT_EQ(weights.r + weights.g + weights.b + weights.a, 255);
  EXPECT_EQ(read_picture(folder / "colour.png")[0].a, 128);
  const Grid<float> control = first_channel_of(folder / "control.exr");
  const std::array splats{read_picture(folder / "splat_0.png"),
                          read_picture(folder / "splat_1.png")};
  for (int i = 0; i < control.size(); ++i) {
    const auto weight = [&](unsigned layer) {
      return splats.at(layer / 4)(i % control.cols(), i / control.cols())[int(layer % 4)];
    };
    const unsigned base = std::bit_cast<unsigned>(control[i]) >> 27U;
    for (unsigned layer = 0; layer < max_layers; ++layer) ASSERT_GE(weight(base), weight(layer));
  }
}

TEST(Engines, AreToldWhenAnExportPassesTheirLimits) {
  const auto notes = [](Target target, const std::vector<std::string>& settings) {
    const Scratch folder;
    Job job;
    return export_world(recipe_of("classic", settings),
                        {.folder = folder.path, .target = target, .only = {"height"}}, job)
        .notes;
  };
  EXPECT_THAT(notes(Target::godot, {}), testing::IsEmpty());
  EXPECT_THAT(notes(Target::godot, {"map.floor=2500"}), Contains(HasSubstr("HTerrain")));
  EXPECT_THAT(notes(Target::godot, {"map.size=32,32"}), Contains(HasSubstr("vertex spacing")));
  EXPECT_THAT(notes(Target::unity, {"map.size=200000,200000"}), Contains(HasSubstr("--tiles")));
}

TEST(Unreal, GetsNamedTilesAndATableWithUniqueKeys) {
  const Scratch folder;
  ASSERT_EQ(shell(folder,
                  "comarca export --for unreal --preset grove --resolution 253 --tiles 2x2 --only "
                  "height,layers,trees -o .")
                .status,
            0);
  EXPECT_EQ(bytes_of(folder / "tiles/height_x1_y0.png"), bytes_of(folder / "tile_1_0/height.png"));
  EXPECT_EQ(bytes_of(folder / "tiles/layer_heath_x0_y1.png"),
            bytes_of(folder / "tile_0_1/layer_heath.png"));
  std::set<std::string> keys;
  for (const auto& row : rows_of(folder / "tile_0_0/trees_table.csv")) keys.insert(row[0]);
  EXPECT_EQ(keys.size(), rows_of(folder / "tile_0_0/trees.csv").size());
  EXPECT_GT(keys.size(), 50);
}

}  // namespace

}  // namespace comarca
