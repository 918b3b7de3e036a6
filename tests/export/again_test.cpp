// Exports over earlier ones, and exports that fail or are killed.
#include <fmt/format.h>

#include "export/destination.h"
#include "export/forecast.h"
#include "export/part_files.h"
#include "io/raster/png.h"
#include "support/helpers.h"

namespace comarca {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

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

TEST_F(ExportingAgain, MovesChangedFilesToANewBackupFolderEachTime) {
  run("-o fresh");
  run("-o out");
  write_file(folder / "out/layer_mine.png", "mine");
  for (const std::string number : {"1", "2"}) {
    write_file(folder / "out/height.png", "painted " + number);
    const std::string said = run("-o out").err;
    EXPECT_TRUE(has_pattern(said, (R"(\.comarca-backup.)" + number + ".*height.png").c_str()));
    EXPECT_TRUE(bytes_of(folder / "out/height.png") == bytes_of(folder / "fresh/height.png"));
  }
  write_file(folder / "out/trees.csv", "edited");
  EXPECT_THAT(run("--for tiled -o out").err, HasSubstr("trees.csv"));
  EXPECT_FALSE(fs::exists(folder / "out/water.png") || fs::exists(folder / "out/trees.csv"));
  EXPECT_EQ(bytes_of(folder / "out/layer_mine.png"), "mine");
  EXPECT_EQ(shell(folder, "cd out/.comarca-backup && grep -r . | sort").out,
            "1/height.png:painted 1\n2/height.png:painted 2\n3/trees.csv:edited\n");
}

TEST_F(ExportingAgain, AFolderWithoutAManifestHoldsNothingOfOurs) {
  run("--preset alpine -o out");
  const std::string height = bytes_of(folder / "out/height.png");
  fs::remove(folder / "out/.comarca-files");
  write_file(folder / "out/UNFINISHED.txt", "my list");
  run("--preset island -o out");
  EXPECT_TRUE(fs::exists(folder / "out/splat_1.png"));
  EXPECT_TRUE(bytes_of(folder / "out/.comarca-backup/1/height.png") == height);
  EXPECT_EQ(bytes_of(folder / "out/.comarca-backup/1/UNFINISHED.txt"), "my list");
}

TEST_F(ExportingAgain, KeepsChangedScriptsAndSaysWhenOursIsNewer) {
  const std::string unity = "--for unity --only height -o out";
  const std::string name = "Editor/ComarcaImporter.cs";
  run(unity);
  const std::string ours = bytes_of(folder / "out" / name);
  write_file(folder / "out" / name, "// mine");
  EXPECT_THAT(run(unity).err, AllOf(HasSubstr(name), Not(HasSubstr("newer"))));

  // As if an earlier release had written other scripts.
  const std::string untouched = "Editor/ComarcaLevel.cs";
  write_file(folder / "out" / untouched, "// earlier");
  Json manifest = json_of(folder / "out/.comarca-files");
  for (Json& file : manifest["files"]) {
    if (file[0] == name || file[0] == untouched)
      file[1] = checksum_of(folder / "out" / untouched).value_or(0);
  }
  write_file(folder / "out/.comarca-files", manifest.dump());
  for (int again = 0; again < 2; ++again) {
    EXPECT_THAT(run(unity).err,
                AllOf(HasSubstr(name + ". Comarca's is newer"), Not(HasSubstr(untouched))));
  }
  EXPECT_NE(bytes_of(folder / "out" / untouched), "// earlier");

  fs::remove(folder / "out/.comarca-files");
  EXPECT_THAT(run(unity).err, HasSubstr(name + ". Comarca's differs"));
  EXPECT_EQ(bytes_of(folder / "out" / name), "// mine");
  fs::remove(folder / "out" / name);
  EXPECT_THAT(run(unity).err, Not(HasSubstr(name)));
  EXPECT_EQ(bytes_of(folder / "out" / name), ours);

  write_file(folder / "out" / name, "// mine");
  EXPECT_THAT(run("--only height -o out").err, HasSubstr(name));
  EXPECT_EQ(shell(folder, "ls out/Editor").out, "ComarcaImporter.cs\n");
  EXPECT_FALSE(fs::exists(folder / "out/.comarca-backup"));
}

TEST_F(ExportingAgain, OnlyAlsoWritesThePartsThatWouldDisagree) {
  const std::string all_parts = " --only height,layers,normal,exr -o ";
  run("--preset alpine" + all_parts + "out");
  for (const std::string change :
       {"--preset island", "--seed 5", "--seed 5 --green down", "--seed 5 --green down --bits 8",
        "--window 0,0,900,900", "--window 64,0,900,900", "--tiles 2x1", ""}) {
    fs::remove_all(folder / "fresh");
    run(change + all_parts + "fresh");
    EXPECT_THAT(run(change + " --only exr -o out").err, HasSubstr("Also wrote")) << change;
    EXPECT_EQ(differences(), "") << change;
  }
}

TEST_F(ExportingAgain, OnlyLeavesThePartsThatAgree) {
  run("-o out");
  write_file(folder / "out/height.png", "painted");
  EXPECT_THAT(run("--only normal --green down -o out").err, Not(HasSubstr("Also wrote")));
  EXPECT_EQ(bytes_of(folder / "out/height.png"), "painted");
  EXPECT_TRUE(fs::exists(folder / "out/water.png") && fs::exists(folder / "out/normal.png"));
}

TEST_F(ExportingAgain, OnlyNoticesThatAnInputHasChanged) {
  const std::string flags = "--set forest.mask=mask.png --only ";
  write_file(folder / "mask.png", encode_png(Picture(4, 4, {255, 255, 255, 255})));
  run(flags + "height,trees -o out");
  ASSERT_FALSE(rows_of(folder / "out/trees.csv").empty());
  write_file(folder / "mask.png", encode_png(Picture(4, 4, {0, 0, 0, 255})));
  run(flags + "height,trees -o fresh");
  run(flags + "height -o out");
  EXPECT_EQ(differences(), "");
}

TEST_F(ExportingAgain, OnlyKeepsPartsInTheFilesThatTheyShare) {
  for (const std::string target : {"--for unity", "--for blender"}) {
    shell(folder, "rm -rf fresh out");
    run(target + " --only height,trees -o fresh");
    run(target + " --only trees -o out");
    run(target + " --only height -o out");
    EXPECT_EQ(differences(), "") << target;
  }
}

TEST_F(ExportingAgain, OnlyFindsThePartsOfAManifestThatNamesNone) {
  run("--only height,water,exr -o out");
  Json manifest = json_of(folder / "out/.comarca-files");
  manifest.erase("parts");
  write_file(folder / "out/.comarca-files", manifest.dump());
  run("--seed 5 --only height,water,exr -o fresh");
  run("--seed 5 --only height -o out");
  EXPECT_EQ(differences(), "");
}

TEST_F(ExportingAgain, NamesTheTilesOfAnotherRecipeEveryTime) {
  const std::string tiles = "--only height --tiles 3x1 -o out ";
  run(tiles);
  EXPECT_THAT(run(tiles + "--tile 0,0").err, Not(HasSubstr("tile_")));
  for (int again = 0; again < 2; ++again)
    EXPECT_THAT(run(tiles + "--seed 5 --tile 0,0").err, HasSubstr(": tile_1_0, tile_2_0.\n"));
  EXPECT_THAT(run(tiles + "--seed 5 --tile 2,0").err, HasSubstr(": tile_1_0.\n"));
  EXPECT_THAT(run(tiles + "--seed 5 --tile 1,0").err, Not(HasSubstr("tile_")));
}

TEST_F(ExportingAgain, RewritesOnlyTheTilesThatARevisionTouches) {
  const std::string knoll = R"( --set 'revisions=[{"kind": "ridge", "points": [[300, 3000]],
                                       "height": 200, "width": 300, "reach": 400}]' )";
  for (const std::string flags : {"--tiles 3x1", "--tiles 3x1 --for godot"}) {
    shell(folder, "rm -rf fresh out");
    run(flags + " -o out");
    shell(folder, "find out -type f -exec touch -d 2001-01-01 {} +");
    EXPECT_THAT(run(flags + knoll + "-o out").err, HasSubstr("kept 2 unchanged tiles"));
    const std::string written = shell(folder, "find out -type f -mtime -1 ! -name '.*'").out;
    EXPECT_THAT(written, Not(HasSubstr("textures/")));
    EXPECT_THAT(written, AllOf(HasSubstr("tile_0_0/height."), Not(HasSubstr("tile_1_0")),
                               Not(HasSubstr("tile_2_0"))));
    // The kept tiles differ only in their copies of the recipe.
    run(flags + knoll + "-o fresh");
    EXPECT_EQ(shell(folder, "diff -rq -x world.json -x height.png -x '.*' fresh out").out, "");

    fs::remove(folder / "out/tile_2_0/trees.csv");
    EXPECT_THAT(run(flags + knoll + "-o out").err, HasSubstr("kept 2 unchanged tiles"));
    EXPECT_TRUE(fs::exists(folder / "out/tile_2_0/trees.csv"));
  }
}

TEST_F(ExportingAgain, TileJobsLeaveEachOthersEngineFiles) {
  for (const std::string flags :
       {"--for godot --only trees,kit --tiles 2x1", "--for unreal --only height --tiles 2x1"}) {
    shell(folder, "rm -rf fresh out");
    run(flags + " -o fresh");
    for (const char* tile : {"0,0", "1,0", "0,0"}) run(flags + " -o out --tile " + tile);
    EXPECT_EQ(differences(), "") << flags;
  }
}

TEST_F(ExportingAgain, WaitsForThoseWhoWriteTheSameFiles) {
  const auto waits = [&](glm::ivec2 tiles, std::optional<glm::ivec2> tile) {
    Job job;
    bool has_waited = false;
    ExportRequest request{
        .folder = folder / "out", .only = {"height"}, .tiles = tiles, .tile = tile};
    request.tell = [&](const std::string& /*message*/) {
      has_waited = true;
      job.cancel();
    };
    try {
      export_world(recipe_of("classic", {"map.resolution=33"}), request, job);
    } catch (const Cancelled&) {
      EXPECT_TRUE(has_waited);
    }
    return has_waited;
  };
  const Recipe recipe = recipe_of("classic");
  Job job;
  {
    const ExportRequest whole{folder / "out"};
    const Destination under_way(recipe, whole, {}, job);
    EXPECT_TRUE(waits({1, 1}, {}));
    EXPECT_TRUE(waits({2, 1}, glm::ivec2(1, 0)));
  }
  {
    const ExportRequest tile{.folder = folder / "out", .tiles = {2, 1}, .tile = glm::ivec2(0)};
    const Destination under_way(recipe, tile, {}, job);
    EXPECT_FALSE(waits({2, 1}, glm::ivec2(1, 0)));
    EXPECT_TRUE(waits({2, 1}, glm::ivec2(0, 0)));
    EXPECT_TRUE(waits({2, 1}, {}));
  }
  EXPECT_FALSE(waits({1, 1}, {}));
  EXPECT_EQ(shell(folder, "find . -name '*lock'").out, "");
}

TEST_F(ExportingAgain, TwoAtOnceLeaveOneWholeWorld) {
  const Outcome outcome = shell(folder, R"(
      write() { comarca export --preset classic --resolution 33 --seed $1 -o $2; }
      write 1 one && write 2 two || exit 1
      for try in $(seq 20); do
        write 1 out & first=$!
        write 2 out && wait $first || exit 1
        diff -rq out one || diff -rq out two || exit 1
      done)");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST(PartFiles, NameEveryFileThatAnExportWrites) {
  const Recipe recipe = small_world({"map.resolution=33", "trees.count=500", "villages.count=1"});
  for (std::size_t index = 0; index < target_names.size(); ++index) {
    const Scratch folder;
    const auto target = Target(index);
    auto [parts, on_request] = parts_of(target);
    parts.insert(parts.end(), on_request.begin(), on_request.end());
    std::erase(parts, "kit");
    const ExportRequest request{.folder = folder.path,
                                .target = target,
                                .only = parts,
                                .tiles = {2, 1},
                                .tile = glm::ivec2(1, 0)};
    std::vector<std::string> names = common_files(target);
    for (const std::string& part : parts)
      std::ranges::copy(part_files(recipe, request, {1, 0}, part), std::back_inserter(names));
    std::set<fs::path> foreseen;
    for (const std::string& name : names)
      foreseen.insert((request.folder_of({1, 0}) / name).lexically_normal());
    Job job;
    for (const fs::path& file : export_world(recipe, request, job).files) {
      const bool is_for_the_engine = file.extension() == ".cs" || file.extension() == ".import";
      EXPECT_TRUE(is_for_the_engine || foreseen.contains(file.lexically_normal())) << file;
    }
  }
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
  const ObjectCounts census = count_objects(generate(recipe));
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
