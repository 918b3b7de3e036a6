#include <sstream>

#include "support/helpers.h"
#include "world/seeds.h"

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
  EXPECT_THAT(shell(Scratch(), "comarca print --preset grove --ascii").out,
              testing::MatchesRegex("(([.TC#] ){19}[.TC#]\n){20}"));
}

TEST(Seeds, ASearchFindsExactlyTheSeedsWhoseFullWorldsMatch) {
  const Scratch folder;
  const Outcome outcome = shell(folder,
                                "comarca seeds --set map.grid=193 -o sheet.png --search 12 --where "
                                "'land >= 83%' --where 'castles>=3'");
  std::vector<std::int64_t> found;
  std::istringstream lines(outcome.out);
  for (std::string line; std::getline(lines, line);) found.push_back(Json::parse(line)["seed"]);

  std::vector<std::int64_t> expected;
  for (int seed = 1; seed <= 12; ++seed) {
    const Figures figures = measure(generate(recipe_of(
        "default", {"map.grid=193", "map.resolution=257", "seed=" + std::to_string(seed)})));
    if (figures.land >= 0.83 && figures.castles >= 3) expected.push_back(seed);
  }
  ASSERT_THAT(expected.size(), testing::AllOf(testing::Gt(0), testing::Lt(12)));
  EXPECT_EQ(found, expected);
  EXPECT_GT(read_picture(folder / "sheet.png").rows(), 300);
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
    EXPECT_EQ(parse_conditions({text}).front().holds({.lakes = 2}), holds) << text;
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
  EXPECT_THAT(bytes_of(folder / "out/IMPORT.md"), testing::ContainsRegex("[^0-9.]13[^0-9]"));
}

}  // namespace
}  // namespace comarca
