// No command replaces or removes a file that it reads.
#include <fmt/format.h>

#include "export/export.h"
#include "io/raster/png.h"
#include "models/plants/sprites.h"
#include "support/helpers.h"

namespace comarca {
namespace {

using testing::HasSubstr;

class Inputs : public testing::Test {
 protected:
  Outcome run(const std::string& command) const {
    return shell(folder, fmt::format("comarca {} --preset classic --resolution 33", command));
  }

  void expect_refusal(const std::string& command, const std::string& input) const {
    const std::string listing = "find . | sort; find . -type f | sort | xargs cksum";
    const std::string before = shell(folder, listing).out;
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr(input)) << command;
    EXPECT_THAT(outcome.err, HasSubstr("would be replaced or removed")) << command;
    EXPECT_EQ(outcome.out, "") << command;
    EXPECT_EQ(shell(folder, listing).out, before) << command;
  }

  void write_picture(const std::string& name) const {
    write_file(folder / name, encode_png(Picture(4, 4, {99, 99, 99, 255})));
  }

  Scratch folder;
};

TEST_F(Inputs, AnExportRefusesToReplaceOrRemoveThem) {
  ASSERT_EQ(run("export --only height,exr,raw,kit -o out").status, 0);
  expect_refusal("export --import out/height.exr -o out", "height.exr");
  expect_refusal("export --import out/height.exr --only water -o out", "height.exr");
  expect_refusal("export --import out/height.png -o out/", "height.png");
  expect_refusal("export --import out/height.png --tiles 2x2 --tile 1,1 -o out", "height.png");
  expect_refusal("export out/world.json --only trees -o new/../out", "world.json");
  expect_refusal("export --set layers.0.colour_file=out/kit/textures/layer_0_colour.png -o out",
                 "layer_0_colour.png");

  fs::remove(folder / "out/.comarca-files");
  expect_refusal("export out/height.png -o out", "height.png");
  expect_refusal("export --import out/height.raw --only water -o out", "world.json");
  write_picture("tile_1_0/water.png");
  expect_refusal("export --set forest.mask=tile_1_0/water.png --tiles 2x1 -o .", "water.png");
}

TEST_F(Inputs, AnExportRefusesBeforeItGeneratesAnything) {
  write_picture("cover_rocks.png");
  const Recipe recipe = small_world({"forest.mask=" + (folder / "cover_rocks.png").string()});
  Job job;
  job.cancel();  // any generating would throw Cancelled
  EXPECT_THAT(input_error([&] { export_world(recipe, {folder.path}, job); }),
              HasSubstr("cover_rocks.png"));

  write_picture("kit/paint.png");
  write_file(folder / "kit/kit.json", "{}");
  const Recipe painted = small_world({"forest.mask=" + (folder / "kit/paint.png").string()});
  EXPECT_THAT(input_error([&] {
                export_world(painted, {folder.path, Target::godot}, job);
              }),
              HasSubstr("paint.png"));
}

TEST_F(Inputs, PicturesAreNotWrittenOverThem) {
  ASSERT_EQ(run("export --only height -o .").status, 0);
  write_file(folder / "film_0002.png", encode_png(bake_tree(Sprite::birch, 0).colour));
  for (const char* command : {"map", "render", "seeds"}) {
    expect_refusal(fmt::format("{} height.png -o height.png", command), "height.png");
    expect_refusal(fmt::format("{} --import height.png -o ./height.png", command), "height.png");
    expect_refusal(fmt::format("{} --import height.png -o new/../height.png", command),
                   "height.png");
  }
  for (const char* key : {"forest.mask", "layers.0.normal_file", "trees.species.0.file"}) {
    expect_refusal(fmt::format("render --set {}=film_0002.png --orbit 3 -o film.png", key),
                   "film_0002.png");
  }
  fs::copy(folder / "height.png", folder / "land_x0_y0.png");
  fs::copy(folder / "height.png", folder / "land_x1_y0.png");
  expect_refusal("map --import land_x0_y0.png --import land_x1_y0.png -o land_x1_y0.png",
                 "land_x1_y0.png");
}

#ifndef _WIN32
TEST_F(Inputs, LinksDoNotHideThem) {
  ASSERT_EQ(run("export --only height,geotiff -o out").status, 0);
  shell(folder,
        "ln -s out/height.png soft.png && ln out/height.png hard.png && ln -s out alias && "
        "cp out/height.tif land.tif && echo 1 0 0 -1 0 0 >land.tfw && ln land.tfw sheet.png");
  expect_refusal("export --import soft.png -o out", "soft.png");
  expect_refusal("export --import hard.png -o out", "hard.png");
  expect_refusal("export --import out/height.png -o alias", "out/height.png");
  expect_refusal("map --import out/height.png -o soft.png", "out/height.png");
  expect_refusal("seeds --import land.tif -o sheet.png", "land.tfw");
}
#endif

TEST_F(Inputs, MayLieInTheOutputFolder) {
  write_png16(folder / "land.png", Grid<int>(9, 9, 30000));
  write_picture("mask_mine.png");
  write_picture("textures/moss.png");
  write_file(folder / "level.json",
             run("recipe --import land.png --set forest.mask=mask_mine.png --set "
                 "layers.0.colour_file=textures/moss.png")
                 .out);
  const std::string sums = "cksum level.json land.png mask_mine.png textures/moss.png";
  const Outcome before = shell(folder, sums);
  ASSERT_EQ(before.status, 0);
  for (const char* flags : {"", "--for unity --only layers", "--only height"})
    EXPECT_EQ(run(fmt::format("export level.json {} -o .", flags)).status, 0) << flags;
  EXPECT_EQ(shell(folder, sums).out, before.out);
}

TEST_F(Inputs, APackReplacesNoRecipe) {
  ASSERT_EQ(run("recipe --seed 1 --pack pack").status, 0);
  ASSERT_EQ(run("recipe --seed 1 --pack pack").status, 0);
  EXPECT_EQ(shell(folder, "ls -A pack").out, "recipe.json\n");
  expect_refusal("recipe pack/recipe.json --seed 2 --pack pack", "recipe.json");
  EXPECT_TRUE(has_pattern(run("recipe --seed 3 --pack pack").err, R"(\.comarca-backup.1)"));
  EXPECT_EQ(json_of(folder / "pack/.comarca-backup/1/recipe.json")["seed"], 1);
  EXPECT_EQ(json_of(folder / "pack/recipe.json")["seed"], 3);
}

}  // namespace
}  // namespace comarca
