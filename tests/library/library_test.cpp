#include <comarca.h>
#include <fmt/format.h>
#include <future>
#include <thread>
#include "support/helpers.h"

namespace comarca {

namespace {

using testing::HasSubstr;
using Handle = std::unique_ptr<comarca_world, decltype(&comarca_close)>;

Handle opened(const Recipe& recipe, comarca_options options = {}) {
  options.size = sizeof options;
  return {comarca_open_with(recipe_text(recipe, ".").c_str(), &options), comarca_close};
}

Grid<float> heights_of(const Handle& world, glm::dvec2 corner, double spacing, glm::ivec2 count) {
  Grid<float> metres(count.x, count.y);
  EXPECT_EQ(comarca_sample_heights(world.get(), corner.x, corner.y, spacing, count.x, count.y,
                                   metres.data()),
            0)
      << comarca_last_error();
  return metres;
}

Recipe small_endless() {
  return recipe_of("endless", {"map.grid=65", "trees.count=20000", "villages.count=2"});
}

void expect_the_exported_trees(const Handle& world, const Lattice& grid, const fs::path& table) {
  comarca_tree* trees = nullptr;
  std::size_t count = 0;
  ASSERT_EQ(comarca_sample_trees(world.get(), grid.x(0), grid.z(0), grid.spacing, grid.cols,
                                 grid.rows, &trees, &count),
            0);
  std::multiset<std::string> given;
  for (const comarca_tree& tree : std::span(trees, count))
    given.insert(fmt::format("{:.3f} {:.3f} {:.3f} {} {:.3f}", tree.x, tree.y, tree.z,
                             comarca_name(world.get(), COMARCA_SPECIES, tree.species),
                             tree.height_scale));
  comarca_free(trees);
  std::multiset<std::string> exported;
  for (const auto& row : rows_of(table))
    exported.insert(fmt::format("{} {} {} {} {}", row[0], row[1], row[2], row[3], row[5]));
  EXPECT_GT(count, 100);
  EXPECT_TRUE(given == exported);
}

void expect_the_exported_objects(const Handle& world, const Lattice& grid, const fs::path& table) {
  comarca_object* objects = nullptr;
  std::size_t count = 0;
  ASSERT_EQ(comarca_sample_objects(world.get(), grid.x(0), grid.z(0), grid.spacing, grid.cols,
                                   grid.rows, &objects, &count),
            0);
  std::multiset<std::string> given;
  for (const comarca_object& one : std::span(objects, count))
    given.insert(fmt::format("{:.3f} {:.3f} {:.3f} {} {}", one.x, one.y, one.z,
                             comarca_name(world.get(), COMARCA_SCATTER, one.rule),
                             comarca_name(world.get(), COMARCA_MODELS, one.model)));
  comarca_free(objects);
  std::multiset<std::string> exported;
  for (const auto& row : rows_of(table))
    exported.insert(fmt::format("{} {} {} {} {}", row[0], row[1], row[2], row[3], row[4]));
  EXPECT_GT(count, 100);
  EXPECT_TRUE(given == exported) << given.size() << " for " << exported.size();
}

void expect_the_exported_pictures(const Handle& world, const Lattice& grid,
                                  const fs::path& folder) {
  const auto sample = [&](auto function, auto* out, auto... name) {
    ASSERT_EQ(function(world.get(), name..., grid.x(0), grid.z(0), grid.spacing, grid.cols,
                       grid.rows, out),
              0);
  };
  const auto expect_picture = [&](const std::string& file, const auto& value) {
    const Grid<float> picture = first_channel_of(folder / file);
    for (int i = 0; i < picture.size(); ++i) ASSERT_EQ(picture[i], value(i)) << file << " " << i;
  };
  Grid<float> metres(grid.cols, grid.rows);
  sample(comarca_sample_heights, metres.data());
  expect_picture("height.exr", [&](int i) { return metres[i]; });
  sample(comarca_sample_water, metres.data());
  expect_picture("water.png", [&](int i) { return metres[i] > 0 ? 255 : 0; });

  comarca_info info{};
  info.size = sizeof info;
  ASSERT_EQ(comarca_get_info(world.get(), &info), 0);
  EXPECT_DOUBLE_EQ(info.sea_level, json_of(folder / "world.json")["sea_level"].get<double>());
  std::vector<std::uint8_t> bytes(std::size_t(metres.size()) * info.layer_count);
  sample(comarca_sample_layers, bytes.data());
  for (int layer = 0; layer < info.layer_count; ++layer)
    expect_picture(fmt::format("layer_{}.png", comarca_name(world.get(), COMARCA_LAYERS, layer)),
                   [&](int i) { return bytes[i * info.layer_count + layer]; });
  for (const auto& [field, file] : {std::pair("biome", "biome.png"),
                                    {"crop", "crops.png"},
                                    {"road", "mask_road.png"},
                                    {"flow", "mask_flow.png"},
                                    {"rain", "mask_rain.png"}}) {
    sample(comarca_sample_field, bytes.data(), field);
    expect_picture(file, [&](int i) { return bytes[i]; });
  }
}

TEST(Library, GivesExactlyWhatAnExportDoes) {
  Recipe edited =
      small_world({"map.floor=120",
                   R"(edits=[{"kind":"raise","points":[[1000,900]],"width":300,"height":40}])"});
  for (const auto& [recipe, corner] :
       {std::pair(edited, glm::dvec2(100.5, 33)), {small_endless(), {-3000, 1500}}}) {
    const Scratch folder;
    save_recipe(recipe, folder / "a.json");
    const Outcome outcome =
        shell(folder,
              fmt::format("comarca export a.json --window {},{},3000,1500 --resolution 601 "
                          "--only exr,water,layers,biomes,fields,masks,trees,objects,features -o .",
                          corner.x, corner.y));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const Handle world = opened(recipe);
    const Lattice grid = lattice_from(corner, {601, 301}, 5);
    expect_the_exported_pictures(world, grid, folder.path);
    expect_the_exported_trees(world, grid, folder / "trees.csv");
    expect_the_exported_objects(world, grid, folder / "objects.csv");
    char* features = nullptr;
    ASSERT_EQ(comarca_get_features(world.get(), corner.x, corner.y, 3000, 1500, &features), 0);
    EXPECT_TRUE(features == bytes_of(folder / "features.json"));
    comarca_free(features);
  }
}

TEST(Library, ThreadsGetWhatOneWouldAndKeepTheirOwnErrors) {
  const Handle shared = opened(small_endless());
  std::vector<std::future<Grid<float>>> results;
  results.reserve(6);
  for (int i = 0; i < 6; ++i) {
    results.push_back(std::async(std::launch::async, [&shared, i] {
      float unused = 0;
      EXPECT_EQ(comarca_sample_heights(shared.get(), 0, 0, 1, -i, 1, &unused), COMARCA_BAD_INPUT);
      Grid<float> heights = heights_of(shared, {i * 1500, 0}, 10, {151, 40});
      EXPECT_THAT(comarca_last_error(), HasSubstr(fmt::format("not {} and", -i)));
      return heights;
    }));
  }
  const Grid<float> whole =
      heights_of(opened(small_endless(), {0, nullptr, nullptr, 0, 1}), {0, 0}, 10, {901, 40});
  for (int i = 0; i < 6; ++i) EXPECT_TRUE(results[i].get() == whole.crop(150 * i, 0, 151, 40)) << i;
}

TEST(Library, ReportsProgressIsCancelledAndThenWorksAgain) {
  const Handle world = opened(small_endless());
  EXPECT_EQ(comarca_progress(world.get(), nullptr, 0), -1);
  Grid<float> vast(400, 400);
  std::future<int> status = std::async(std::launch::async, [&] {
    return comarca_sample_heights(world.get(), 0, 0, 500, 400, 400, vast.data());
  });
  std::array<char, 6> stage{};
  constexpr float first_piece = 1e-4F;  // of the whole call
  while (comarca_progress(world.get(), stage.data(), stage.size()) <= 2 * first_piece)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  EXPECT_EQ(std::string(stage.data()).size(), 5);
  comarca_cancel(world.get());
  EXPECT_EQ(status.get(), COMARCA_CANCELLED);
  EXPECT_EQ(heights_of(world, {0, 0}, 500, {1, 1})[0], vast[0]);
}

TEST(Library, ProgressRisesWhileOnePieceIsSolved) {
  const Handle world = opened(preset("default"));
  std::future<Grid<float>> heights = std::async(std::launch::async, [&] {
    return heights_of(world, {0, 0}, 16, {257, 257});
  });
  std::vector<float> seen;
  while (heights.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    if (const float done = comarca_progress(world.get(), nullptr, 0); done >= 0)
      seen.push_back(done);
  }
  EXPECT_TRUE(std::ranges::is_sorted(seen));
  EXPECT_THAT(seen, testing::Contains(testing::Gt(0.2F)));
  EXPECT_THAT(seen, testing::Each(testing::Le(1.0F)));
}

TEST(Library, ARequestForSolvedLandNeitherWaitsForAnotherNorSharesItsCancel) {
  const Handle world = opened(small_endless());
  const Grid<float> alone = heights_of(world, {512, 512}, 4, {65, 65});
  const Handle far(comarca_open_request(world.get(), 5), comarca_close);
  const Handle near(comarca_open_request(world.get(), -5), comarca_close);
  ASSERT_EQ(comarca_prefetch(far.get(), 1e5, 1e5, 24000, 24000), COMARCA_OK);
  EXPECT_EQ(key_of(heights_of(near, {512, 512}, 4, {65, 65})), key_of(alone));
  comarca_cancel(near.get());
  EXPECT_LT(comarca_progress(near.get(), nullptr, 0), 0);
  EXPECT_GE(comarca_progress(far.get(), nullptr, 0), 0) << "it was to be still at work";
  comarca_cancel(far.get());
  while (comarca_progress(world.get(), nullptr, 0) >= 0) std::this_thread::yield();
  EXPECT_EQ(key_of(heights_of(far, {512, 512}, 4, {65, 65})), key_of(alone));
}

TEST(Library, PrefetchedLandIsKeptWithinTheBoundOnMemory) {
  constexpr std::size_t bound = 110 << 20;
  const Handle world =
      opened(recipe_of("endless", {"map.grid=65", "trees.count=20000", "villages.count=1"}),
             {0, nullptr, nullptr, bound, 0});
  ASSERT_NE(world, nullptr) << comarca_last_error();
  comarca_info info{};
  info.size = sizeof info;
  ASSERT_EQ(comarca_prefetch(world.get(), 0, 0, 12000, 2000), COMARCA_OK);
  while (comarca_progress(world.get(), nullptr, 0) >= 0)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  ASSERT_EQ(comarca_get_info(world.get(), &info), COMARCA_OK);
  EXPECT_GT(info.cached, 0);
  EXPECT_LT(info.cached, bound / 2);

  const Recipe farms = recipe_of("default", {"map.size=16000,16000", "villages.count=128",
                                             "fields.reach=2000", "fields.size=0.2"});
  EXPECT_EQ(opened(farms, {0, nullptr, nullptr, 400 << 20, 0}), nullptr);
  EXPECT_THAT(comarca_last_error(), HasSubstr("fields.reach"));
}

TEST(Library, ANewRecipeChangesNothingOutsideItsRectangles) {
  const Handle world = opened(recipe_of("default", {"map.grid=65"}));
  const Grid<float> before = heights_of(world, {0, 0}, 16, {257, 257});
  const Recipe edited = recipe_of(
      "default",
      {"map.grid=65",
       R"(edits=[{"kind": "raise", "points": [[1000, 1200]], "width": 200, "height": 30}])"});
  comarca_rectangle* changed = nullptr;
  std::size_t count = 0;
  EXPECT_NE(comarca_set_recipe(world.get(), R"({"seed": "x"})", &changed, &count), COMARCA_OK);
  ASSERT_EQ(comarca_set_recipe(world.get(), recipe_text(edited, ".").c_str(), &changed, &count),
            COMARCA_OK);
  ASSERT_EQ(count, 1);
  const Box box{{changed->x, changed->z},
                {changed->x + changed->width, changed->z + changed->depth}};
  comarca_free(changed);
  EXPECT_LT(box.size().x, 1500);

  const Grid<float> after = heights_of(world, {0, 0}, 16, {257, 257});
  EXPECT_EQ(key_of(after), key_of(heights_of(opened(edited), {0, 0}, 16, {257, 257})));
  EXPECT_NE(key_of(after), key_of(before));
  for (int i = 0; i < after.size(); ++i)
    ASSERT_TRUE(after[i] == before[i] ||
                box.contains(16.0 * glm::dvec2(glm::ivec2(i % 257, i / 257))))
        << i;
}

/// The files that `get` hands over, by their names.
template <class Get>
std::map<std::string, std::string> files_from(Get get) {
  comarca_file* files = nullptr;
  std::size_t count = 0;
  EXPECT_EQ(get(&files, &count), COMARCA_OK) << comarca_last_error();
  std::map<std::string, std::string> all;
  for (const comarca_file& file : std::span(files, count))
    all[file.name].assign(static_cast<const char*>(file.data), file.size);
  comarca_free(files);
  return all;
}

TEST(Library, AKitHoldsItsGroundAndTreesAndNamesOnlyFilesThatExist) {
  const Handle world = opened(recipe_of("default", {"map.grid=129"}));
  const auto kit_of = [&](int detail) {
    return files_from([&](comarca_file** files, std::size_t* count) {
      return comarca_get_kit(world.get(), 1024, 2048, 8, 129, 129, detail, files, count);
    });
  };
  const auto assets = files_from([&](comarca_file** files, std::size_t* count) {
    return comarca_get_kit_assets(world.get(), files, count);
  });
  const auto kit = kit_of(COMARCA_KIT_FULL);
  const Grid<float> heights = heights_of(world, {1024, 2048}, 8, {129, 129});
  EXPECT_TRUE(kit.at("heights.bin") ==
              std::string_view(reinterpret_cast<const char*>(heights.data()),
                               heights.size() * sizeof(float)));

  const Json manifest = Json::parse(kit.at("kit.json"));
  std::size_t instances = 0;
  for (const Json& species : manifest["species"]) {
    EXPECT_TRUE(assets.contains(species["texture"]));
    instances += kit.at(species["instances"]).size() / (12 * sizeof(float));
  }
  comarca_tree* trees = nullptr;
  std::size_t count = 0;
  ASSERT_EQ(comarca_sample_trees(world.get(), 1024, 2048, 8, 129, 129, &trees, &count), COMARCA_OK);
  comarca_free(trees);
  EXPECT_GT(count, 100);
  EXPECT_EQ(instances, count);
  EXPECT_FALSE(manifest["objects"].empty());
  EXPECT_TRUE(assets.contains("plants.glb") && assets.contains("objects.glb"));
  EXPECT_FALSE(kit_of(COMARCA_KIT_FAR).contains("cover.png"));
  EXPECT_FALSE(Json::parse(kit_of(COMARCA_KIT_HORIZON).at("kit.json")).contains("species"));
}

TEST(Library, RefusesBadInputInWords) {
  const auto refused = [](bool failed, const char* cause) {
    return failed && std::string_view(comarca_last_error()).find(cause) != std::string_view::npos;
  };
  EXPECT_TRUE(refused(comarca_open(nullptr) == nullptr, "NULL"));
  EXPECT_TRUE(refused(comarca_open(R"({"sead": 1})") == nullptr, "'seed'"));
  EXPECT_TRUE(refused(opened(small_endless(), {0, nullptr, nullptr, 1000, 0}) == nullptr, "MiB"));
  const Handle world = opened(small_world());
  std::array<float, 4> metres{};
  std::uint8_t value = 0;
  EXPECT_TRUE(refused(comarca_sample_heights(nullptr, 0, 0, 1, 2, 2, metres.data()) == 2, "NULL"));
  EXPECT_TRUE(refused(comarca_sample_heights(world.get(), 0, 0, 1, 2, 2, nullptr) == 2, "NULL"));
  EXPECT_TRUE(
      refused(comarca_sample_heights(world.get(), std::nan(""), 0, 1, 2, 2, metres.data()) == 2,
              "outside"));
  EXPECT_TRUE(refused(comarca_sample_heights(world.get(), 4096, 0, 1, 2, 2, metres.data()) == 2,
                      "outside"));
  EXPECT_TRUE(
      refused(comarca_sample_heights(world.get(), 0, 0, 0, 2, 2, metres.data()) == 2, "spacing"));
  EXPECT_TRUE(
      refused(comarca_sample_field(world.get(), "flo", 0, 0, 1, 1, 1, &value) == 2, "'flow'"));
  EXPECT_EQ(comarca_name(world.get(), COMARCA_LAYERS, 99), nullptr);
}

TEST(Library, FindsARecipesFilesInAFolderOfAnyName) {
  const Scratch folder;
  const std::string name = folder.path.string() + "/Карта 地図";
  ASSERT_EQ(
      shell(folder, "comarca export --preset classic --only height,exr,geotiff -o 'Карта 地図'")
          .status,
      0);
  for (const char* file : {"height.png", "height.exr", "height.tif"}) {
    const comarca_options options{sizeof options, "classic", name.c_str(), 0, 0};
    const Handle world(
        comarca_open_with(
            fmt::format(R"({{"version": 2, "import": {{"file": "{}"}}}})", file).c_str(), &options),
        comarca_close);
    ASSERT_NE(world, nullptr) << comarca_last_error();
    EXPECT_NEAR(heights_of(world, {70, 90}, 1, {1, 1})[0],
                generate(recipe_of("classic")).patch.ground->height(70, 90), 0.01);
  }
}

}  // namespace

}  // namespace comarca
