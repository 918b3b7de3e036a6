// The viewer loses no work, whatever happens to its window or its files.
#include "io/raster/png.h"
#include "support/viewer_driver.h"

namespace comarca {
namespace {

using testing::HasSubstr;

class Keeping : public Viewer {
 protected:
  void write_recipe(const std::string& name, const std::vector<std::string>& settings) const {
    write_file(folder / name, recipe_text(recipe_of("classic", settings), folder.path));
  }
  void wait_for(const std::string& widget) const { point(widget, {0, 0}); }
};

TEST_F(Keeping, AnOutsideChangeIsReloadedOrAskedAbout) {
  write_recipe("saved.json", {"seed=1"});
  launch("saved.json");
  write_recipe("saved.json", {"seed=20"});
  wait_until("the reload", [&] { return state("seed") == "20"; });
  EXPECT_EQ(state("title"), "saved.json - Comarca");

  click(">");
  write_recipe("saved.json", {"seed=300"});
  EXPECT_EQ(saved()["seed"], 300);
  click("Reload");
  EXPECT_EQ(state("seed"), "300");
  send("key ctrl+z");
  EXPECT_EQ(state("seed"), "21");

  write_recipe("saved.json", {"seed=4000"});
  send("key ctrl+s");
  click("Overwrite");
  EXPECT_EQ(json_of(folder / "saved.json")["seed"], 21);
}

TEST_F(Keeping, NothingIsWrittenOverTheExportThatTheRecipeCameFrom) {
  ASSERT_EQ(
      shell(folder, "comarca export --preset classic --only height -o world && cp -r world before")
          .status,
      0);
  const auto expect_refusal = [&](const std::string& name) {
    wait_until("the refusal", [&] { return state("error").find(name) != std::string::npos; });
    EXPECT_THAT(state("error"), HasSubstr("is an input"));
    EXPECT_EQ(shell(folder, "diff -r world before").out, "");
  };
  launch("world/world.json --import world/height.png");
  send("key ctrl+s");
  choose_file("world/world.json");
  click("Replace");
  expect_refusal("world.json");
  send("key ctrl+e");
  click("Export##start");
  click("Replace");
  expect_refusal("height.png");
}

TEST_F(Keeping, ClosingTheWindowAsksAtOnceOverAnyDialog) {
  launch("--preset classic");
  click(">");
  for (const char* key : {"Pause", "ctrl+e", "F1", "ctrl+o", "ctrl+n", "F12"}) {
    send(std::string("key ") + key);
    settle();
    close_window();
    wait_for("Discard");
    click("Cancel");
    EXPECT_EQ(state("Discard"), "") << key;
    send("key Escape");
  }
  send("key ctrl+e");
  close_window();
  click("Save");
  choose_file("saved.json");
  wait_until("the exit", [&] { return process().has_exited(); });
  EXPECT_EQ(json_of(folder / "saved.json")["seed"], 12346);
}

TEST_F(Keeping, ARecipeWhoseFilesAreMissingOpensAndTheyAreFoundAgain) {
  write_png16(folder / "land.png", Grid<int>(9, 9, 30000));
  write_file(folder / "moss.png", encode_png(Picture(4, 4, {9, 99, 9, 255})));
  ASSERT_EQ(shell(folder,
                  "comarca recipe --preset classic --set import.file=land.png --set "
                  "layers.1.colour_file=moss.png >saved.json && mkdir moved && mv *.png moved")
                .status,
            0);
  EXPECT_THAT(shell(folder, "comarca export saved.json -o out").err, HasSubstr("import.file"));
  launch("saved.json");
  EXPECT_THAT(state("problem"), HasSubstr("import.file"));
  EXPECT_EQ(saved()["import"]["file"], "land.png");
  click("Find the file...");
  choose_file("moved/land.png");
  EXPECT_EQ(state("problem"), "");
  EXPECT_EQ(saved()["layers"][1]["colour_file"], "moved/moss.png");
}

TEST_F(Keeping, RecoveryPassesOverAnEmptyCopyAndKeepsTheFile) {
  write_recipe("world.json", {"seed=7"});
  launch("world.json");
  EXPECT_EQ(state("title"), "world.json - Comarca");
  click(">");
  kill();
  write_file(config_file("recovery/999999999.json"), "");
  launch("--preset classic");
  click("Recover");
  EXPECT_EQ(state("seed"), "8");
  EXPECT_EQ(state("title"), "*world.json - Comarca");
}

TEST_F(Keeping, SettingsKeepUnknownKeysTheRecentListAndTheCamera) {
  write_recipe("saved.json", {});
  write_file(config_file("settings.json"),
             R"({"future": 3, "view": {"quality": "low", "hour": 99}, "recent": ["/old.json"]})");
  launch("saved.json");
  EXPECT_THAT(state("error"), testing::AllOf(HasSubstr("settings.json"), HasSubstr("view.hour")));
  drag("picture", {0.5, 0.5}, {120, 20});
  settle();
  const std::string camera = state("camera");
  close_window();
  wait_until("the exit", [&] { return process().has_exited(); });
  const Json settings = json_of(config_file("settings.json"));
  EXPECT_EQ(settings["future"], 3);
  EXPECT_EQ(settings["view"]["quality"], "low");
  EXPECT_EQ(settings["recent"].size(), 2);

  launch("saved.json");
  send("mousemove 5 715");
  settle();
  EXPECT_EQ(state("camera"), camera);
}

}  // namespace
}  // namespace comarca
