#include <sstream>

#include "analysis/seeds.h"
#include "io/raster/png.h"
#include "support/helpers.h"

namespace comarca {
namespace {

using testing::HasSubstr;

TEST(Commands, BadInputExitsWithTwoAndSaysWhatToDo) {
  const Scratch folder;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"export -o x --resolutoin 9", "Did you mean '--resolution'"},
      {"exprot", "Did you mean 'export'"},
      {"export", "--output is required"},
      {"export -o x --preset alpin", "Did you mean 'alpine'"},
      {"export -o x --for gltf", "tiled.\n"},
      {"export -o x --set octaves=3", "Did you mean 'noise.octaves'"},
      {"export -o x --for unty", "Did you mean 'unity'"},
      {"export -o x --only height,tres", "Did you mean 'trees'"},
      {"export -o x --set noise.octavs=3", "Did you mean 'noise.octaves'"},
      {"export -o x --resolution 99999999", "2 to 32769"},
      {"export -o x --seed 1.5", "whole number"},
      {"export -o x --window 1,2,3", "X,Z,WIDTH,DEPTH"},
      {"export -o x --window 4000,0,500,500", "outside the world"},
      {"export -o x --tiles 2x2 --tile 2,0", "0,0 to 1,1"},
      {"export -o x --preset endless --set map.grid=2049 --window 0,0,20000,20000",
       "map.grid at 2049"},
      {"recipe --simd neon", "--simd"},
      {"recipe lost.json", "lost.json"},
      {"recipe /dev/zero", "64 MiB"},
      {"render -o x.png --size 0x5", "--size"},
      {"render -o x.png --look hour=30", "5.5 to 18.5"},
      {"seeds -o x.png --where 'castle>=3'", "Did you mean 'castles'"},
      {"seeds -o x.png --where 'land>60'", "60%"},
  };
  for (const auto& [arguments, advice] : cases) {
    const Outcome outcome = shell(folder, "comarca " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(advice));
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_TRUE(fs::is_empty(folder.path));
}

TEST(Commands, OtherFailuresExitWithOne) {
  const Scratch folder;
  const Outcome viewer = shell(folder, "env -u DISPLAY -u WAYLAND_DISPLAY comarca");
  EXPECT_EQ(viewer.status, 1);
  EXPECT_THAT(viewer.err, HasSubstr("comarca export"));
  EXPECT_EQ(shell(folder, "touch file && comarca export --preset classic -o file/out").status, 1);
  EXPECT_EQ(shell(folder, "comarca recipe >/dev/full").status, 1);
  EXPECT_EQ(shell(folder, "comarca seeds --preset classic --count 1 -o a.png >/dev/full").status,
            1);
}

TEST(Commands, HelpVersionAndTimingsGoToStandardOutput) {
  const Scratch folder;
  EXPECT_THAT(shell(folder, "comarca --help").out, HasSubstr("export"));
  EXPECT_THAT(shell(folder, "comarca --version").out, testing::StartsWith("comarca "));
  const Json timings = Json::parse(
      shell(folder, "comarca export --set map.grid=65 --resolution 65 -o x --timings").out);
  for (const char* stage : {"noise", "erosion", "total"}) EXPECT_TRUE(timings[stage].is_number());
}

TEST(Commands, AnExportedHeightmapRestoresItsWorld) {
  const Scratch folder;
  const Outcome outcome =
      shell(folder,
            "comarca export --preset grove --seed -77 --set noise.offset=-10,20 -o a && "
            "comarca export a/height.png -o b && comarca recipe a/world.json >c.json && "
            "comarca export c.json --threads 3 --simd scalar -o c && diff -r a b && diff -r a c");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_EQ(json_of(folder / "c.json")["seed"], -77);
}

TEST(Commands, PrintGivesTwentyRowsOfTwentyForTheGrove) {
  const std::string printed = shell(Scratch(), "comarca print --preset grove --ascii").out;
  EXPECT_TRUE(has_pattern(printed, "^(([.TC#] ){19}[.TC#]\n){20}$")) << printed;
}

TEST(Seeds, ASearchFindsExactlyTheSeedsWhoseFullWorldsMatch) {
  const Scratch folder;
  std::vector<Figures> all;
  for (int seed = 1; seed <= 12; ++seed) {
    all.push_back(measure(generate(recipe_of(
        "default", {"map.grid=193", "map.resolution=257", "seed=" + std::to_string(seed)}))));
  }
  std::vector<Figures> by_land = all;
  std::ranges::sort(by_land, {}, &Figures::land);
  const int percent = int(100 * by_land[6].land);
  std::vector<std::int64_t> expected;
  for (int seed = 1; seed <= 12; ++seed) {
    if (all[seed - 1].land >= percent / 100.0 && all[seed - 1].castles >= 3)
      expected.push_back(seed);
  }

  const Outcome outcome =
      shell(folder, "comarca seeds --set map.grid=193 -o sheet.png --search 12 --where 'land >= " +
                        std::to_string(percent) + "%' --where 'castles>=3'");
  std::vector<std::int64_t> found;
  std::istringstream lines(outcome.out);
  for (std::string line; std::getline(lines, line);) found.push_back(Json::parse(line)["seed"]);
  ASSERT_THAT(expected.size(), testing::AllOf(testing::Gt(0), testing::Lt(12)));
  EXPECT_EQ(found, expected);
  EXPECT_GT(read_picture(folder / "sheet.png").rows(), 300);
}

TEST(Seeds, AStagedSearchOfPartsOfTheMapFindsWhatFullWorldsShow) {
  constexpr int scanned = 16;
  const Recipe recipe = small_world({"seed=40", "map.resolution=257"});
  const std::vector<Condition> conditions =
      parse_conditions({"north.peak>450", "southeast.land<90%", "flat>5%"});
  EXPECT_EQ(conditions[1].part.low, glm::dvec2(0.5));
  std::vector<std::int64_t> found;
  Job job;
  search_seeds(recipe, conditions, scanned, scanned, job, [&](int /*checked*/, const World* match) {
    if (match != nullptr) found.push_back(match->region.recipe.seed);
  });
  std::vector<std::int64_t> expected;
  for (std::int64_t seed = recipe.seed; seed < recipe.seed + scanned; ++seed) {
    const World world = world_of_seed(recipe, seed, Effort::full, job);
    const auto holds = [&](const Condition& one) {
      return one.holds(measure(world, one.part).*one.figure);
    };
    if (std::ranges::all_of(conditions, holds)) expected.push_back(seed);
  }
  ASSERT_THAT(expected.size(), testing::AllOf(testing::Gt(0), testing::Lt(scanned)));
  EXPECT_EQ(found, expected);
}

#ifndef _WIN32
TEST(Seeds, AnInterruptedSearchWritesItsMatchesSoFar) {
  const Scratch folder;
  const Outcome outcome = shell(folder,
                                "comarca seeds --set map.grid=65 --count 1000 -o a.png >found & "
                                "until test -s found; do sleep 0.1; done; kill $!; wait $!");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("a.png"));
  EXPECT_GT(read_picture(folder / "a.png").rows(), 256);
}
#endif

TEST(Commands, APackOpensWithoutTheFilesThatItWasMadeFrom) {
  const Scratch folder;
  write_file(folder / "a/moss.png", encode_png(Picture(4, 4, {9, 99, 9, 255})));
  write_file(folder / "b/moss.png", encode_png(Picture(4, 4, {99, 9, 9, 255})));
  const Outcome outcome = shell(
      folder,
      "comarca recipe --preset classic --set layers.0.colour_file=a/moss.png --set "
      "layers.1.colour_file=b/moss.png >r.json && comarca export r.json --only colour -o before && "
      "comarca recipe r.json --pack pack && rm -r a b r.json && mv pack sent && "
      "comarca export sent/recipe.json --only colour -o after && "
      "cmp before/colour.png after/colour.png");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST(Commands, WhatAppearsNowhereIsNamedWithItsKey) {
  const Scratch folder;
  for (const auto& [setting, key] :
       {std::pair("water.sea_level=1", "`water.sea_level`"),
        {"layers.snow.altitude=9000,9900", "`layers.snow.altitude`"},
        {"trees.species.0.share=0", ".share`"},
        {"trees.tree_line=-5", "`trees.tree_line`"},
        {"'shape.curve=[[0,0.5],[1,0.5]]' --preset classic", "all flat"}}) {
    EXPECT_THAT(
        shell(folder,
              std::string("comarca export --set map.grid=65 --resolution 65 -o x --set ") + setting)
            .err,
        HasSubstr(key));
  }
}

TEST(Seeds, ConditionsCompareAsWritten) {
  for (const auto& [text, holds] :
       std::vector<std::pair<std::string, bool>>{{"lakes>2", false},
                                                 {"lakes>=2", true},
                                                 {"lakes<3", true},
                                                 {"lakes<=1", false},
                                                 {"lakes=2", true},
                                                 {"lakes==3", false},
                                                 {"lakes!=2", false},
                                                 {"lakes != 1", true}}) {
    EXPECT_EQ(parse_conditions({text}).front().holds(2), holds) << text;
  }
}

TEST(Commands, TheImportGuideGivesTheSeaThatAnEndlessWorldAlwaysHas) {
  const Scratch folder;
  ASSERT_EQ(
      shell(folder,
            "comarca export --preset endless --for unity --only height -o out --resolution 33 "
            "--set map.grid=33 --set water.sea_level=0 --set map.relief=650")
          .status,
      0);
  EXPECT_EQ(json_of(folder / "out/world.json")["sea_level"], 13);
  EXPECT_TRUE(has_pattern(bytes_of(folder / "out/IMPORT.md"), "[^0-9.]13[^0-9]"));
}

}  // namespace
}  // namespace comarca
