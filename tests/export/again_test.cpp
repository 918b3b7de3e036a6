// Exports over earlier ones, and exports that fail or are killed.
#include <fmt/format.h>

#include "export/forecast.h"
#include "support/helpers.h"

namespace comarca {
namespace {

using testing::HasSubstr;

class ExportingAgain : public testing::Test {
 protected:
  Outcome run(const std::string& arguments, const std::string& before = "") const {
    return shell(folder, before + " comarca export --set map.grid=65 --resolution 65 " +
                             "--set trees.count=2000 --set villages.count=1 " + arguments);
  }
  std::string differences() const { return shell(folder, "diff -rq fresh out").out; }

  Scratch folder;
};

TEST_F(ExportingAgain, LeavesWhatAFreshExportWould) {
  for (const char* next : {"--preset alpine --only all", "--preset island", "--for godot",
                           "--for unreal --tiles 2x2", "--for unity --tiles 2x1", "--for tiled"}) {
    fs::remove_all(folder / "fresh");
    ASSERT_EQ(run(fmt::format("{} -o fresh", next)).status, 0);
    ASSERT_EQ(run(fmt::format("{} -o out", next)).status, 0);
    EXPECT_EQ(differences(), "") << next;
  }
}

TEST_F(ExportingAgain, KeepsTheUsersFilesAndTheOtherParts) {
  run("--preset alpine -o out");
  write_file(folder / "out/layer_mine.png", "mine");
  write_file(folder / "out/trees.csv", "edited");
  run("--preset island --only layers -o out");
  EXPECT_FALSE(fs::exists(folder / "out/splat_1.png"));
  EXPECT_TRUE(fs::exists(folder / "out/water.png"));
  EXPECT_THAT(run("--for tiled -o out").err, HasSubstr("trees.csv"));
  EXPECT_FALSE(fs::exists(folder / "out/water.png"));
  EXPECT_EQ(bytes_of(folder / "out/layer_mine.png"), "mine");
  EXPECT_EQ(bytes_of(folder / "out/trees.csv"), "edited");
}

TEST_F(ExportingAgain, SaysWhenThePartsThatStayBelongToAnotherWorld) {
  const auto says_so = HasSubstr("belong to another recipe");
  run("-o out");
  EXPECT_THAT(run("--only height -o out").err, testing::Not(says_so));
  EXPECT_THAT(run("--seed 5 --only height -o out").err, says_so);
  EXPECT_THAT(run("--seed 6 -o out").err, testing::Not(says_so));
  EXPECT_THAT(run("--seed 6 --only height --tiles 2x2 -o out").err, says_so);
}

TEST_F(ExportingAgain, KnowsTheLayersOfAnExportThatHasNoList) {
  run("--preset alpine -o out");
  fs::remove(folder / "out/.comarca-files");
  run("--preset island -o out");
  EXPECT_FALSE(fs::exists(folder / "out/splat_1.png"));
}

#ifndef _WIN32
TEST_F(ExportingAgain, AKillAtAnyRenameLeavesItWholeOrPlainlyUnfinished) {
  const std::string parts = " --only height,layers -o ";
  run("--preset alpine" + parts + "old");
  run("--preset island" + parts + "fresh");
  int unfinished = 0;
  for (int rename = 1; rename < 14; ++rename) {
    shell(folder, "rm -rf out && cp -r old out");
    run("--preset island" + parts + "out", fmt::format("strace -f -o /dev/null -e trace=/^rename "
                                                       "-e inject=/^rename:signal=KILL:when={}",
                                                       rename));
    const auto equals = [&](const char* other) {
      return shell(folder, fmt::format("diff -r -x '.*' {} out", other)).status == 0;
    };
    const bool is_marked = fs::exists(folder / "out/UNFINISHED.txt");
    EXPECT_TRUE(is_marked || equals("old") || equals("fresh")) << rename;
    unfinished += is_marked && !fs::exists(folder / "out/world.json") ? 1 : 0;
    run("--preset island" + parts + "out");
    EXPECT_EQ(differences(), "") << rename;
  }
  EXPECT_GT(unfinished, 3);
}

TEST_F(ExportingAgain, AFileSizeLimitIsAnErrorThatLosesNothing) {
  for (const char* parts : {"height", "trees", "exr", "geotiff", "raw", "kit"}) {
    const std::string flags = fmt::format("--only {} -o ", parts);
    run(flags + "fresh");
    run(flags + "out");
    const Outcome outcome = shell(
        folder, "ulimit -f 40; comarca export --set map.grid=65 --resolution 257 " + flags + "out");
    EXPECT_EQ(outcome.status, 1) << parts;
    EXPECT_THAT(outcome.err, HasSubstr("File too large"));
    EXPECT_EQ(differences(), "") << parts;
  }
}
#endif

TEST_F(ExportingAgain, ABadOutputIsFoundBeforeTheWork) {
  write_file(folder / "file", "");
  EXPECT_EQ(run("-o ''").status, 2);
  for (const char* command : {"seeds", "map", "render"}) {
    const Outcome outcome = shell(folder, fmt::format("comarca {} -o file/a.png", command));
    EXPECT_THAT(outcome.err, testing::StartsWith("comarca: cannot make the folder"));
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_EQ(shell(folder, "ls -A").out, "file\n");
}

TEST(Forecast, IsWithinAFactorOfTwoOfWhatIsWritten) {
  const Recipe recipe = small_world({"map.resolution=513", "trees.count=50000"});
  const Census census = census_of(generate(recipe));
  for (const Target target : {Target::generic, Target::godot, Target::blender}) {
    const Scratch folder;
    const ExportRequest request{folder.path, target};
    Job job;
    double written = 0;
    for (const fs::path& file : export_world(recipe, request, job).files)
      written += double(fs::file_size(file));
    double foreseen = 0;
    for (const PartForecast& part : forecast_export(recipe, request, census).parts)
      foreseen += std::ranges::count(parts_of(target).usual, part.name) > 0 ? part.bytes : 0;
    EXPECT_NEAR(std::log2(foreseen / written), 0, 1) << target_names[int(target)];
  }
}

}  // namespace
}  // namespace comarca
