#include <fmt/format.h>
#include <gmock/gmock.h>
#include <cstring>

#include "export/export.h"
#include "export/targets/targets.h"
#include "io/pictures/decoded_picture.h"
#include "io/pictures/pictures.h"
#include "io/raster/rasters.h"
#include "models/buildings/finishes.h"
#include "models/plants/models.h"
#include "models/plants/plant_meshes.h"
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

/// The heights of a kit, on its triangles.
struct KitGround {
  explicit KitGround(const fs::path& folder)
      : manifest(json_of(folder / "kit.json")), heights(manifest["columns"], manifest["rows"]) {
    std::ranges::copy(values_of<float>(folder / "heights.bin"), heights.begin());
  }
  glm::dvec2 origin() const { return {manifest["origin"][0], manifest["origin"][1]}; }
  double at(glm::dvec2 place) const {
    return on_triangles(heights, (place - origin()) / manifest["spacing"].get<double>());
  }

  Json manifest;
  Grid<float> heights;
};

TEST(Kit, FarTreesStandOnTheGround) {
  const Scratch folder;
  ASSERT_EQ(shell(folder,
                  "comarca export --preset endless --set map.grid=129 --resolution 129 --only kit "
                  "--window 90000003,-89999998,1000,1000 -o .")
                .status,
            0);
  const KitGround ground(folder / "kit");
  ASSERT_EQ(ground.manifest["offset"], ground.manifest["origin"]);
  int trees = 0;
  for (const Json& species : ground.manifest["species"]) {
    for (const std::array<float, 12>& matrix : values_of<std::array<float, 12>>(
             folder / "kit" / species["instances"].get<std::string>())) {
      ASSERT_NEAR(matrix[7], ground.at(ground.origin() + glm::dvec2(matrix[3], matrix[11])), 0.01);
      ++trees;
    }
  }
  EXPECT_GT(trees, 100);
}

TEST(Kit, OneTileHasTheStartOfTheUntiledExport) {
  for (const std::string world :
       {"--set villages.count=3", "--preset endless --window 1000,1000,3072,3072"}) {
    const Scratch folder;
    const std::string command =
        "comarca export --only kit --set map.grid=129 --resolution 129 " + world;
    ASSERT_EQ(shell(folder, fmt::format("{0} -o one && {0} --tiles 2x2 -o four", command)).status,
              0);
    const Json untiled = json_of(folder / "one/kit/kit.json");
    EXPECT_FALSE(untiled.contains("offset"));
    int holders = 0;
    for (const char* tile : {"tile_0_0", "tile_1_0", "tile_0_1", "tile_1_1"}) {
      const Json kit = json_of(folder / "four" / tile / "kit/kit.json");
      if (kit["has_level_start"] != true) continue;
      ++holders;
      EXPECT_EQ(kit["start"], untiled["start"]) << world;
      EXPECT_EQ(kit["start_facing"], untiled["start_facing"]) << world;
    }
    EXPECT_EQ(holders, 1) << world;
  }
}

TEST(Kit, OblongTilesShareTheirEdge) {
  const Scratch folder;
  ASSERT_EQ(
      shell(folder,
            "comarca export --for godot --preset classic --window 0,0,200,101 --resolution 65 "
            "--only kit --tiles 1x2 -o .")
          .status,
      0);
  const KitGround north(folder / "tile_0_0/kit");
  const KitGround south(folder / "tile_0_1/kit");
  const int last = north.heights.rows() - 1;
  EXPECT_EQ(south.origin().y, last * north.manifest["spacing"].get<double>());
  EXPECT_TRUE(std::ranges::equal(north.heights.row(last), south.heights.row(0)));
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
  const SpriteView view{Picture(sprite_size, sprite_size), {}};
  for (int sprite = 0; sprite <= int(Sprite::palm); ++sprite) {
    const Model meshes = tree_meshes({Sprite(sprite), 10, {}, {}}, view, view);
    const float top =
        10 * std::ranges::max(model_tree(Sprite(sprite)).splats, {}, [](const Splat& one) {
               return one.centre.y;
             }).centre.y;
    ASSERT_EQ(meshes.lods.size(), model_lods);
    EXPECT_LT(meshes.lods[0].indices.size(), 3 * 1200);
    for (int lod = 1; lod < model_lods; ++lod) {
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
                     tiles + " && find . -path '*kit/kit.json' | sort")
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
  // An alpha of 0 throughout is a weight here, which `read_picture` would take for no alpha.
  const std::array splats{decode_picture(folder / "splat_0.png").pixels,
                          decode_picture(folder / "splat_1.png").pixels};
  for (int i = 0; i < control.size(); ++i) {
    const auto weight = [&](unsigned layer) {
      return splats.at(layer / 4)(i % control.cols(), i / control.cols())[int(layer % 4)];
    };
    const unsigned base = std::bit_cast<unsigned>(control[i]) >> 27U;
    for (unsigned layer = 0; layer < 4 * splats.size(); ++layer)
      ASSERT_GE(weight(base), weight(layer));
  }
}

TEST(Godot, EachTileShipsItsBinaryFilesAsPictures) {
  const Scratch folder;
  const std::string command =
      "comarca export --for godot --preset grove --resolution 129 --only kit --tiles 2x1 -o .";
  ASSERT_EQ(shell(folder, fmt::format("{0} --tile 0,0 && {0} --tile 1,0", command)).status, 0);
  for (const std::string file : {"tile_0_0/kit/heights.bin", "tile_1_0/kit/plant_0.bin"}) {
    const std::vector stored = values_of<Rgba>(folder / file);
    const Picture picture = read_picture(folder / (file + ".png"));
    ASSERT_FALSE(stored.empty());
    ASSERT_GE(picture.size(), std::ssize(stored));
    EXPECT_TRUE(std::equal(stored.begin(), stored.end(), picture.begin())) << file;
    EXPECT_THAT(bytes_of(folder / (file + ".png.import")), HasSubstr("keep"));
  }
}

TEST(Godot, RockKeepsAChannelOfTheFourLayerMap) {
  for (const char* preset : {"default", "hills", "fjord"}) {
    const Recipe recipe = recipe_of(preset, {"map.grid=129"});
    Job job;
    std::vector<std::string> names;
    for (const int layer : choose_four_layers(recipe, job).chosen)
      names.push_back(recipe.layers[layer].name);
    EXPECT_THAT(names, testing::AllOf(testing::SizeIs(4), Contains("rock"))) << preset;
    EXPECT_EQ(names.front(), recipe.layers.front().name) << preset;
  }
}

TEST(Godot, Terrain3dGetsItsPositionInMetres) {
  const auto guide = [](const std::string& options, const char* tile = ".") {
    const Scratch folder;
    shell(folder, "comarca export --for godot --preset classic --only features -o . " + options);
    return bytes_of(folder / tile / "IMPORT.md");
  };
  const auto says = [](int region_size, const std::string& position) {
    return testing::AllOf(HasSubstr(fmt::format("Region Size (set it first) | {} |", region_size)),
                          HasSubstr("Import Position | " + position + " (metres)"));
  };
  EXPECT_THAT(guide("--set map.size=2048,2048 --resolution 513 --tiles 2x2", "tile_1_0"),
              says(256, "X 1024, Y 0"));
  EXPECT_THAT(guide("--set map.size=1024,1024 --window 128,384,128,128 --resolution 65"),
              says(64, "X 128, Y 384"));
  // These cannot keep their places: one is off the regions' corners, and one is past 8192 m.
  EXPECT_THAT(guide("--set map.size=1024,1024 --window 130,384,128,128 --resolution 65"),
              says(256, "X 0, Y 0"));
  EXPECT_THAT(guide("--set map.size=16384,16384 --resolution 1025 --tiles 4x1", "tile_3_0"),
              says(256, "X 4096, Y -8192"));
}

TEST(Godot, Terrain3dGetsCompressedTexturesWithMipmaps) {
  const Scratch folder;
  ASSERT_EQ(
      shell(folder,
            "comarca export --for godot --preset classic --resolution 65 --only layers,kit -o .")
          .status,
      0);
  constexpr int header_bytes = 128;
  constexpr int blocks = 128 * 128 + 64 * 64 + 32 * 32 + 16 * 16 + 8 * 8 + 4 * 4 + 2 * 2 + 3;
  EXPECT_EQ(fs::file_size(folder / "textures/layer_1_normal.dds"), header_bytes + 16 * blocks);
  ASSERT_EQ(shell(folder, "convert textures/layer_1_colour.dds decoded.png").status, 0);
  EXPECT_LT(difference(read_picture(folder / "decoded.png"),
                       read_picture(folder / "kit/textures/layer_1_colour.png")),
            4);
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
  EXPECT_TRUE(samples_of(folder / "tiles/height_x1_y0.png") ==
              samples_of(folder / "tile_1_0/height.png").crop(0, 0, 126, 126));
  EXPECT_TRUE(samples_of(folder / "tiles/layer_heath_x0_y1.png") ==
              samples_of(folder / "tile_0_1/layer_heath.png").crop(0, 0, 126, 126));
  std::set<std::string> keys;
  for (const auto& row : rows_of(folder / "tile_0_0/trees_table.csv")) keys.insert(row[0]);
  EXPECT_EQ(keys.size(), rows_of(folder / "tile_0_0/trees.csv").size());
  EXPECT_GT(keys.size(), 50);
}

}  // namespace

}  // namespace comarca
