#include "populate/ground/field_catalogue.h"
#include "support/helpers.h"

namespace comarca {
namespace {

float lone_ridge(glm::vec2 p) { return 0.1F + 0.7F * smoothstep(0.3F, 0.0F, std::abs(p.x)); }

double rain_along(const World& world, double x) {
  double sum = 0;
  for (int i = 0; i < 32; ++i) sum += world.patch.ground->climate->rain.at({x, 128.0 * i}) / 32;
  return sum;
}

TEST(Climate, ALoneRidgeCastsARainShadowDownwind) {
  const World west = shaped(lone_ridge, {"climate.wind=270"});
  EXPECT_NEAR(rain_along(west, 500), 1000, 150);
  EXPECT_GT(rain_along(west, 1800), 1.3 * rain_along(west, 500));
  EXPECT_LT(rain_along(west, 2800), 0.4 * rain_along(west, 500));
  const World east = shaped(lone_ridge, {"climate.wind=90"});
  EXPECT_LT(rain_along(east, 1300), 0.4 * rain_along(east, 3600));
}

TEST(Climate, IsColderHigherUpAndFurtherNorth) {
  const auto temperatures = [](const std::string& setting) {
    const World world = shaped(
        lone_ridge, {"erosion.enabled=false", "map.relief=1000", "climate.lapse_rate=0", setting});
    const SampledGround& ground = *world.patch.ground;
    return ground.climate->temperatures(ground.lattice, ground.height);
  };
  const Grid<float> even = temperatures("climate.gradient=0");
  EXPECT_NEAR(temperatures("climate.lapse_rate=6.5")(64, 64) - even(64, 64), -6.5 * 0.8, 0.05);
  EXPECT_NEAR(temperatures("climate.gradient=5")(9, 0) - even(9, 0), -5 * 0.2048, 0.05);
}

TEST(Climate, ChoosesTheBiomesOfRealPlaces) {
  EXPECT_EQ(biome_of(-20, 200), Biome::ice);
  EXPECT_EQ(biome_of(-3, 300), Biome::tundra);
  EXPECT_EQ(biome_of(2, 550), Biome::taiga);
  EXPECT_EQ(biome_of(11, 850), Biome::forest);
  EXPECT_EQ(biome_of(9, 350), Biome::grassland);
  EXPECT_EQ(biome_of(24, 80), Biome::desert);
  EXPECT_EQ(biome_of(25, 700), Biome::savanna);
  EXPECT_EQ(biome_of(27, 2300), Biome::rainforest);
}

TEST(Climate, RiversLayersAndSpeciesFollowIt) {
  const World world = shaped(
      lone_ridge,
      {"climate.shadow=1", "climate.runoff=1", "climate.lapse_rate=0", "water.catchment=0.15",
       R"(layers=[{"name":"green"},{"name":"dry","biomes":["desert"],"ragged":0}])",
       R"(trees.species=[{"name":"oak","biomes":["forest"]}])"});
  const Grid<Biome> biomes = sample_biomes(*world.patch.ground);
  ASSERT_EQ(biomes(88, 64), Biome::desert);
  EXPECT_EQ((*world.patch.weights)(88, 64)[1], 255);
  EXPECT_EQ((*world.patch.weights)(20, 64)[1], 0);
  const auto in_the_lee = [](glm::dvec3 place) { return place.x > 2500 && place.x < 3000; };
  ASSERT_GT(world.patch.trees->size(), 500);
  EXPECT_EQ(std::ranges::count_if(*world.patch.trees, in_the_lee, &Tree::position), 0);
  const std::vector<River>& rivers = world.region.terrain->rivers;
  const auto windward = std::ranges::count_if(
      rivers, [](const River& river) { return river.points.front().x < 2048; });
  EXPECT_GT(windward, 2 * (std::ssize(rivers) - windward));
}

TEST(Climate, SnowAndTreeLinesHoldInMetresWhateverTheRelief) {
  const World low = generate(small_world({"map.relief=100"}));
  for (const Weights& weights : *low.patch.weights) ASSERT_EQ(weights[6], 0);

  for (const char* relief : {"map.relief=300", "map.relief=500"}) {
    const World world = generate(small_world(
        {relief, "map.floor=1000", "trees.max_height=1", "trees.tree_line=1150",
         "layers.snow.height=0,1", "layers.snow.altitude=1200,9000", "layers.snow.altitude_blend=1",
         "layers.snow.gullies=0", "layers.snow.slope=0,90"}));
    const auto height = [](const Tree& tree) { return tree.position.y; };
    EXPECT_NEAR(height(std::ranges::max(*world.patch.trees, {}, height)), 147, 4);
    for (int i = 0; i < world.patch.weights->size(); ++i) {
      const float above = world.patch.ground->height[i] - 200;
      ASSERT_TRUE(std::abs(above) < 3 || (*world.patch.weights)[i][6] == (above > 0 ? 255 : 0));
    }
  }
}

TEST(Climate, TheRealmHasManyRiversAndBiomesAndExportsThem) {
  const Scratch folder;
  ASSERT_EQ(
      shell(
          folder,
          "comarca export --preset realm --seed 305 --resolution 257 --only biomes,features -o out")
          .status,
      0);
  EXPECT_GE(json_of(folder / "out/features.json")["rivers"].size(), 80);
  const Json names = json_of(folder / "out/world.json")["biomes"];
  std::map<std::string, int> samples;
  for (const int sample : samples_of(folder / "out/biome.png")) ++samples[names.at(sample / 257)];
  EXPECT_GE(std::ranges::count_if(samples,
                                  [](const auto& biome) { return biome.second > 257 * 257 / 100; }),
            4);
}

}  // namespace

}  // namespace comarca
