#include <fmt/format.h>

#include <cstring>

#include "support/gltf_files.h"

namespace comarca {
namespace {

constexpr const char* dressed_recipe =
    R"({"version": 3, "map": {"grid": 129, "resolution": 129}, "villages": {"count": 2},
  "trees": {"density": 5, "species": [{"name": "spike", "model": "pyramid.gltf", "height": 8}]},
  "scatter": [{"name": "cairns", "models": ["pyramid.gltf"], "density": 0.1}],
  "models": {"house": ["pyramid.gltf"]},
  "markers": [{"name": "Spawn", "tags": ["start"], "at": [2000, 2100], "model": "pyramid.gltf", "size": 5, "bearing": 90}]})";

class OwnArt : public testing::Test {
 protected:
  OwnArt() {
    write_file(folder / "art/pyramid.gltf", pyramid_gltf().dump());
    write_file(folder / "art/dressed.json", dressed_recipe);
  }

  std::vector<glm::mat3x4> transposed_matrices(const Json& entry) const {
    const std::string bytes = bytes_of(folder / "out/kit" / entry["instances"].get<std::string>());
    std::vector<glm::mat3x4> matrices(bytes.size() / sizeof(glm::mat3x4));
    std::memcpy(&matrices.front()[0].x, bytes.data(), bytes.size());
    return matrices;
  }

  const Scratch folder;
};

TEST_F(OwnArt, ReachesTheKit) {
  const Outcome outcome =
      shell(folder, "comarca export art/dressed.json --only kit,objects,features -o out");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Json kit = json_of(folder / "out/kit/kit.json");
  EXPECT_FALSE(kit["species"][0]["is_foliage"]);
  const Json& objects = kit["objects"];
  ASSERT_EQ(objects.size(), 3);
  EXPECT_EQ(objects[0]["count"], rows_of(folder / "out/objects.csv").size());
  EXPECT_EQ(rows_of(folder / "out/objects.csv").at(0)[4], "pyramid");

  std::size_t houses = 0;
  const Json features = json_of(folder / "out/features.json");
  for (const Json& village : features["villages"])
    houses += std::ranges::count_if(village["buildings"],
                                    [](const Json& one) { return one["kind"] == "house"; });
  EXPECT_EQ(objects[1]["name"], "house");
  EXPECT_EQ(transposed_matrices(objects[1]).size(), houses);

  const glm::mat3x4 spawn = transposed_matrices(objects[2]).at(0);
  EXPECT_NEAR(spawn[0].z, 5, 0.01) << "its front does not look east";
  EXPECT_NEAR(spawn[1].w, kit["markers"][0]["position"][1].get<double>(), 0.01);
  EXPECT_EQ(kit["markers"][0]["tags"][0], "start");
  EXPECT_EQ(shell(folder, "assimp info out/kit/objects.glb").status, 0);
}

TEST_F(OwnArt, ALookDressesOtherLandAndLeavesItsShape) {
  ASSERT_EQ(shell(folder, "comarca recipe art/dressed.json --save-look looks/mine.json").status, 0);
  const Json dressed =
      Json::parse(shell(folder, "comarca recipe --preset mesa --dress looks/mine.json").out);
  const Json plain = Json::parse(shell(folder, "comarca recipe --preset mesa").out);
  EXPECT_EQ(dressed["scatter"][0]["models"][0], "art/pyramid.gltf");
  EXPECT_EQ(dressed["trees"]["species"][0]["name"], "spike");
  for (const char* key : {"seed", "map", "mesas", "markers"})
    EXPECT_EQ(dressed[key], plain[key]) << key;
}

TEST_F(OwnArt, SixteenLayersAndSpeciesAreExported) {
  Json recipe = Json::parse(R"({"version": 3})");
  for (int i = 0; i < 16; ++i) {
    recipe["layers"][i] = {{"name", fmt::format("ground{}", i)},
                           {"seed", i},
                           {"height", {i / 16.0, 1}},
                           {"blend", 0.01}};
    recipe["trees"]["species"][i] = {{"name", fmt::format("tree{}", i)}, {"seed", i}};
  }
  recipe["trees"]["count"] = 2000;
  write_file(folder / "many.json", recipe.dump());
  ASSERT_EQ(
      shell(folder, "comarca export many.json --preset classic --only layers,trees -o out").status,
      0);
  EXPECT_EQ(std::ranges::max(samples_of(folder / "out/layer_ground15.png")), 65535);
  std::set<std::string> species;
  for (const auto& row : rows_of(folder / "out/trees.csv")) species.insert(row[3]);
  EXPECT_EQ(species.size(), 16);
}

TEST_F(OwnArt, ADrawnWetlandIsInTheMapOfBiomes) {
  write_file(folder / "marsh.json",
             R"({"version": 3, "map": {"grid": 129, "resolution": 129}, "revisions":
      [{"kind": "biome", "biome": "wetland", "points": [[1500, 1500], [2600, 1500], [2600, 2600], [1500, 2600]]}]})");
  ASSERT_EQ(shell(folder, "comarca export marsh.json --only biomes -o out").status, 0);
  const Picture biomes = read_picture(folder / "out/biome.png", PictureUse::data);
  EXPECT_EQ(biomes(64, 64).r, int(Biome::wetland));
  EXPECT_NE(biomes(10, 10).r, int(Biome::wetland));
}

}  // namespace
}  // namespace comarca
