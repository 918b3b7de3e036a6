#include <fmt/format.h>

#include <thread>

#include "support/gltf_files.h"
#include "support/viewer_driver.h"

namespace comarca {
namespace {

using testing::HasSubstr;

TEST_F(Viewer, DragsOrbitsAndExportsWhatTheCommandLineDoes) {
  use_a_newcomers_settings();
  launch_small();
  Picture before = picture();
  const auto expect_change = [&](const char* after) {
    EXPECT_GT(difference(std::exchange(before, picture()), picture()), 1) << after;
  };

  const std::string camera = state("camera");
  drag("noise.persistence", {0.45, 0.5}, {450, 200});  // far past the panel
  expect_change("a noise slider");
  EXPECT_EQ(state("camera").substr(0, 5), camera.substr(0, 5));
  drag("snow bar", {0.72, 0.5}, {-170, 0});
  expect_change("a layer threshold");
  drag("picture", {0.5, 0.5}, {120, 20});
  expect_change("orbiting");
  drag("picture", {0.5, 0.5}, {60, 0}, 3);
  expect_change("panning");
  click("picture", {0.5, 0.5}, 4);
  expect_change("zooming");

  click("Export heightmap PNG");
  choose_file("window.png");
  wait_until("the export", [&] { return state("notice").ends_with("window.png"); });
  EXPECT_EQ(saved()["noise"]["persistence"], 1);
  ASSERT_EQ(shell(folder, "comarca export saved.json --only height -o out").status, 0);
  EXPECT_TRUE(bytes_of(folder / "window.png") == bytes_of(folder / "out/height.png"));
}

TEST_F(Viewer, PicksStarsSearchesAndComparesSeeds) {
  launch_small();
  click("Seed gallery");
  click("star 2");
  click("seed 3");
  EXPECT_EQ(state("seed"), "3");
  EXPECT_EQ(state("page"), "World");
  EXPECT_EQ(saved()["starred"], Json::array({2}));

  click("Seed gallery");
  click("compare 4");
  const Picture both = picture();
  EXPECT_EQ(state("side 1"), "seed=4");
  const int half = both.cols() / 2;
  EXPECT_GT(difference(both.crop(0, 0, half - 50, both.rows()),
                       both.crop(half + 1 + 46, 0, half - 50, both.rows())),
            3);
  click("Use B");
  EXPECT_EQ(state("seed"), "4");

  click("Seed gallery");
  click("##conditions");
  send("type 'casles>1'");
  click("Search");
  EXPECT_THAT(state("error"), HasSubstr("Did you mean 'castles'"));
  click("##conditions");
  send("type 'castles>=3'");
  click("Search");
  click("seed 5");
  EXPECT_EQ(state("seed"), "5");
}

TEST_F(Viewer, UndoesSavesAndRecoversAfterAKill) {
  launch("--preset classic");
  const std::string original = state("recipe");
  drag("noise.scale", {0.2, 0.5}, {60, 0});
  const std::string dragged = state("recipe");
  EXPECT_EQ(state("title"), "*Untitled - Comarca");
  send("key ctrl+z");
  EXPECT_EQ(state("recipe"), original);
  send("key ctrl+shift+z");
  EXPECT_EQ(state("recipe"), dragged);
  EXPECT_GT(saved()["noise"]["scale"], 20);
  EXPECT_EQ(state("title"), "saved.json - Comarca");

  click(">");
  const std::string unsaved = state("recipe");
  kill();
  launch("--preset grove");
  click("Recover");
  EXPECT_EQ(state("recipe"), unsaved);

  send("key ctrl+q");
  click("Cancel");
  EXPECT_EQ(state("title"), "*saved.json - Comarca");
  send("key ctrl+shift+s");
  choose_file("saved.json");
  EXPECT_EQ(json_of(folder / "saved.json")["seed"], 12345) << "overwriting must ask first";
  click("Replace");
  EXPECT_EQ(json_of(folder / "saved.json")["seed"], 12346);
  send("key ctrl+q");
  wait_until("the exit", [&] { return process().has_exited(); });
  EXPECT_EQ(shell(folder, "ls -A").out, "saved.json\n");
}

TEST_F(Viewer, PlacesMovesAndRemovesACastle) {
  launch("--preset grove --set castles.count=0");
  send("mousemove 700 400 key t");
  click("Castles");
  click("picture");
  const Json placed = saved()["revisions"][0]["points"];
  ASSERT_EQ(placed.size(), 1);
  EXPECT_NEAR(placed[0][0].get<double>(), 240, 3);
  EXPECT_NEAR(placed[0][1].get<double>(), 240, 3);
  settle();
  drag("picture", {0.5, 0.5}, {93, 0});
  EXPECT_GT(saved()["revisions"][0]["points"][0][0], 290);
  settle();
  click("picture", {0.6, 0.5}, 3);
  EXPECT_TRUE(saved()["revisions"].empty());
}

TEST_F(Viewer, PlacesAMarkerAndScattersAModel) {
  write_file(folder / "pyramid.gltf", pyramid_gltf().dump());
  launch("--preset grove --set castles.count=0");
  send("mousemove 700 400 key t");
  click("Marker");
  click("picture");
  EXPECT_NEAR(saved()["markers"][0]["at"][0].get<double>(), 240, 3);
  click("Scatter");
  click("Add");
  click("scatter.0.models");
  choose_file("pyramid.gltf");
  wait_until("the objects", [&] { return state("count rocks").size() > 2; });
  EXPECT_EQ(saved()["scatter"][0]["models"][0], "pyramid.gltf");
}

TEST_F(Viewer, PlacesAVillageAndRenamesItOnTheMap) {
  launch("--preset grove --set castles.count=0 --set villages.houses=12");
  send("mousemove 700 400 key t");
  click("Villages");
  click("picture");
  EXPECT_EQ(saved()["revisions"][0]["kind"], "village");
  settle();
  click("Map");
  settle();
  glm::vec2 label(0);
  std::istringstream(state("first name")) >> label.x >> label.y;
  click("map", label);
  send("type 'Much Binding'");
  send("key Return");
  wait_until("the new name", [&] { return state("first name").ends_with("Much Binding"); });
  EXPECT_EQ(saved()["names"]["given"][0]["name"], "Much Binding");
  EXPECT_EQ(saved()["revisions"].back()["pinned"], true);
}

TEST_F(Viewer, RepeatsItsLastExportOnOneKey) {
  launch("--preset classic");
  const auto exported_seed = [&] {
    return fs::exists(folder / "world/world.json")
               ? json_of(folder / "world/world.json")["recipe"]["seed"].get<int>()
               : 0;
  };
  send("mousemove 700 400 key F6");  // there is none yet, so the dialog opens
  click("Export##start");
  wait_until("the export", [&] { return exported_seed() == 12345; });
  settle();
  send("key Right");
  settle();
  send("key F6");
  wait_until("the second export", [&] { return exported_seed() == 12346; });
}

TEST_F(Viewer, BookmarksAViewAndSavesAScreenshotOfAnySize) {
  launch("--preset grove");
  drag("picture", {0.5, 0.5}, {120, 20});
  const std::string marked = state("camera");
  send("key k");
  drag("picture", {0.5, 0.5}, {-200, 0});
  click("Views");
  click("Go##0");
  settle();
  EXPECT_EQ(state("camera").substr(0, 4), marked.substr(0, 4));
  EXPECT_EQ(saved()["bookmarks"][0]["name"], "view1");

  send("key F12");
  for (const auto& [along, pixels] : {std::pair(0.1F, "333"), {0.6F, "77"}}) {
    click("pixels", {along, 0.5});
    send("key ctrl+a");
    send(std::string("type ") + pixels);
  }
  click("Save as...");
  choose_file("shot.png");
  wait_until("the screenshot", [&] { return state("notice").ends_with("shot.png"); });
  const Picture shot = read_picture(folder / "shot.png");
  EXPECT_EQ(glm::ivec2(shot.cols(), shot.rows()), glm::ivec2(333, 77));
}

TEST_F(Viewer, TakesCommandsByLetterAndMovementByPlaceOnAnyLayout) {
  struct Layout {
    const char* name;
    int z, y;  // X key codes
  };
  for (const Layout& layout :
       {Layout{"fr", 25, 29}, {"ru", 52, 29}, {"gr", 52, 29}, {"us -variant colemak", 52, 32}}) {
    ASSERT_EQ(on_display(std::string("setxkbmap ") + layout.name).status, 0);
    launch("--preset classic");
    const std::string original = state("recipe");
    click(">");
    const std::string changed = state("recipe");
    send(fmt::format("key ctrl+{}", layout.z));
    EXPECT_EQ(state("recipe"), original) << layout.name;
    send(fmt::format("key ctrl+{}", layout.y));
    EXPECT_EQ(state("recipe"), changed) << layout.name;
    send(fmt::format("key ctrl+{}", layout.z));

    const std::string camera = state("camera");
    on_display("xdotool keydown 25");  // where QWERTY has W
    wait_until("the camera to move", [&] { return state("camera") != camera; });
    send("keyup 25");
    kill();
  }
}

TEST_F(Viewer, ImportsThroughItsDialogAndFollowsTheFile) {
  const auto write_land = [&](int height) {
    std::string bytes;
    for (int i = 0; i < 64 * 64; ++i) {
      const int sample = height * (i % 64) * (i / 64) / 4;
      bytes += {char(sample / 256), char(sample % 256)};
    }
    write_file(folder / "land.raw", bytes);
  };
  write_land(61);
  launch("--preset classic");
  send("key ctrl+i");
  choose_file("land.raw");
  wait_until("the refusal", [&] { return !state("import problem").empty(); });
  EXPECT_THAT(state("import problem"), HasSubstr("import.byte_order"));
  click("import.byte_order");
  click("big");
  drag("hillshade", {0.5, 0.5}, {400, 400});
  click("desert");
  click("Import");
  wait_until("the import", [&] { return state("title").starts_with('*'); });
  const Json import = saved()["import"];
  EXPECT_EQ(import["climate"], "desert");
  EXPECT_EQ(import["byte_order"], "big");
  EXPECT_NEAR(import["crop_x"][0].get<double>(), 0.5, 0.01);

  const Picture before = picture();
  write_land(7);
  wait_until("the reload", [&] { return state("notice").starts_with("land.raw has changed"); });
  EXPECT_GT(difference(picture(), before), 1);
  EXPECT_EQ(state("title"), "saved.json - Comarca");
}

TEST_F(Viewer, MovesOnlyWhileAskedTo) {
  use_a_newcomers_settings();
  launch("--preset grove");
  send("key m");
  const int first = std::stoi(state("frame"));
  wait_until("frames without input", [&] { return std::stoi(state("frame")) > first + 12; });
  send("key m");
  settle();
  EXPECT_EQ(difference(picture(), picture()), 0);
}

TEST_F(Viewer, SleepsWhenIdleWaitsForGenerateAndSurvivesBeingHidden) {
  launch("--preset classic");
  send("mousemove 5 715");
  const Picture before = picture();
  const std::string frame = state("frame");
  std::this_thread::sleep_for(std::chrono::seconds(1));
  EXPECT_EQ(state("frame"), frame);

  resize(1, 1);
  resize(1280, 720);
  EXPECT_LT(difference(picture(), before), 0.1);
  click("Update live");
  click(">");
  EXPECT_LT(difference(picture(), before), 0.1);
  click("Generate");
  EXPECT_GT(difference(picture(), before), 3);
}

TEST_F(Viewer, FliesOverAnEndlessWorldGoesFarAndExportsThere) {
  launch("--preset endless --set map.grid=65 --set trees.count=5000 --resolution 65");
  resize(900, 560);
  const std::string start = state("camera");
  send("mousemove 600 300 keydown w sleep 1 keyup w");
  EXPECT_NE(state("camera"), start);
  const Picture before = picture();
  click("Go to");
  click("place", {0.2, 0.5});
  send("key ctrl+a");
  send("type -- -10000000");
  click("Go");
  EXPECT_THAT(state("camera"), testing::StartsWith("-10000000.0"));
  EXPECT_GT(difference(picture(), before), 3);
  click("Export this area");
  click("Export##start");
  wait_until("the export", [&] { return state("notice").starts_with("Wrote"); });
  EXPECT_NEAR(json_of(folder / "world/world.json")["origin"][0].get<double>(), -10002048, 128);
}

TEST_F(Viewer, ComparesEndlessWorldsByFiguresThatDoNotChange) {
  launch("--preset endless --set map.grid=65 --set trees.count=5000 --resolution 65");
  resize(900, 560);
  send("key 4");
  std::string first;
  wait_until("figures", [&] { return !(first = state("figures of B")).empty(); });
  settle();
  EXPECT_EQ(state("figures of B"), first);
}

TEST_F(Viewer, AStormOfEditsLeaksNeitherMemoryNorGlObjects) {
  launch("--preset grove");
  resize(900, 560);  // fewer pixels to draw in software
  Random random(6);
  const auto storm = [&](int round) {
    for (int i = 0; i < 12; ++i) {
      constexpr std::array sliders{"noise.scale", "noise.octaves", "noise.persistence",
                                   "erosion.strength"};
      click(sliders[random.below(4)], {random.range(0.1F, 0.9F), 0.5});
      send(random.chance(0.3F) ? "key ctrl+z" : "key Right");
    }
    click("Sketch and sculpt");
    for (const char* tool : {"Ridge", "River", "Raise", "Paint"}) {
      click(tool);
      drag("picture", {random.range(0.3F, 0.6F), random.range(0.4F, 0.7F)}, {90, 40});
    }
    send("key ctrl+z");
    send("key ctrl+z");
    click("Sketch and sculpt");
    resize(700 + random.below(500), 500 + random.below(200));
    send("key 2");
    send("key 1");
    resize(900, 560);
    click("Export heightmap PNG");
    choose_file(fmt::format("{}.png", round));
    settle();
    EXPECT_TRUE(fs::exists(folder / fmt::format("{}.png", round)));
  };
  constexpr int resident_pages = 24;
  storm(0);
  storm(1);
  const std::string objects = state("gl objects");
  const long memory = process().stat(resident_pages);
  for (int round = 2; round < 5; ++round) storm(round);
  EXPECT_EQ(state("gl objects"), objects);
  EXPECT_LT(process().stat(resident_pages), 1.35 * double(memory));
}

TEST_F(Viewer, OpensAnOlderRecipeAsItWasAndOffersItsUpgrade) {
  write_file(folder / "saved.json", R"({"version": 1, "map": {"grid": 129, "resolution": 129}})");
  launch("saved.json");
  click("Compare with its upgrade");
  settle();
  EXPECT_EQ(state("page"), "Compare");
  EXPECT_EQ(state("title"), "saved.json - Comarca");
  click("Use B");
  EXPECT_EQ(saved()["version"], format_version);
}

TEST_F(Viewer, AnOutlineKeepsItsPointsOffTheMap) {
  launch_small();
  click("Sketch and sculpt");
  send("key t");
  click("Sketch");
  click("Sea");
  for (const char* press = " mousedown 1";
       const glm::vec2 at : {glm::vec2(0.005, 0.7), {0.995, 0.7}, {0.995, 0.995}, {0.005, 0.995}}) {
    const glm::ivec2 pixel = point("picture", at);
    send(fmt::format("mousemove {} {}{}", pixel.x, pixel.y, std::exchange(press, "")));
  }
  send("mouseup 1");
  const Json points = saved()["sketch"][0]["points"];
  ASSERT_EQ(points.size(), 4);
  EXPECT_LT(points[0][0], 0);
}

TEST_F(Viewer, AStrokeIsARevisionUntilTheCountryIsRegrown) {
  launch_small();
  click("Sketch and sculpt");
  send("key t");
  click("Ridge");
  settle();
  const glm::ivec2 start = point("picture", {0.45, 0.6});
  send(fmt::format("mousemove {} {} mousedown 1", start.x, start.y));
  send(fmt::format("mousemove {} {}", start.x + 60, start.y + 10));
  EXPECT_EQ(state("zone"), "300");
  send("mouseup 1");
  settle();
  EXPECT_EQ(saved()["revisions"][0]["kind"], "ridge");
  EXPECT_TRUE(saved()["sketch"].empty());
  send("key x");
  settle();
  EXPECT_TRUE(has_pattern(state("last change"), R"(touched [1-9]\.\d% of the land)"))
      << state("last change");

  click("Regrow the whole country");
  EXPECT_EQ(saved()["sketch"][0]["kind"], "ridge");
  EXPECT_TRUE(saved()["revisions"].empty());
  send("key ctrl+z");
  EXPECT_EQ(saved()["revisions"].size(), 1);
}

TEST_F(Viewer, DrawsARidgeALakeAndAPadThenUndoesRedoesSavesAndReopens) {
  launch_small();
  click("Sketch and sculpt");
  send("key t");
  click("Sketch");
  const auto draw = [&](const char* tool, const std::vector<glm::vec2>& way) {
    click(tool);
    for (std::size_t i = 0; i < way.size(); ++i) {
      const glm::ivec2 at = point("picture", way[i]);
      send(fmt::format("mousemove {} {}{}", at.x, at.y, i == 0 ? " mousedown 1" : ""));
    }
    send("mouseup 1");
    settle();
    return state("recipe");
  };
  const Picture blank = picture();
  draw("Ridge", {{0.25, 0.25}, {0.4, 0.2}, {0.55, 0.25}, {0.7, 0.2}});
  const std::string with_lake =
      draw("Lake", {{0.35, 0.45}, {0.47, 0.42}, {0.5, 0.53}, {0.37, 0.55}});
  const std::string with_pad = draw("Flatten", {{0.65, 0.5}, {0.67, 0.5}, {0.69, 0.5}});
  EXPECT_GT(difference(blank, picture()), 3);

  send("key ctrl+z");
  EXPECT_EQ(state("recipe"), with_lake);
  send("key ctrl+shift+z");
  EXPECT_EQ(state("recipe"), with_pad);
  const Json recipe = saved();
  ASSERT_EQ(recipe["sketch"].size(), 2);
  EXPECT_EQ(recipe["sketch"][0]["kind"], "ridge");
  EXPECT_EQ(recipe["sketch"][1]["points"].size(), 4);
  ASSERT_EQ(recipe["edits"].size(), 1);
  EXPECT_EQ(recipe["edits"][0]["points"].size(), 2) << "a straight stroke is thinned to its ends";

  kill();
  launch("saved.json");
  EXPECT_EQ(state("recipe"), with_pad);
  click("Sketch and sculpt");
  send("key t");
  click("stroke 0");
  settle();
  drag("picture", {0.25, 0.25}, {0, 60});
  EXPECT_GT(saved()["sketch"][0]["points"][0][1],
            recipe["sketch"][0]["points"][0][1].get<double>() + 200);
  send("key Delete");
  EXPECT_EQ(saved()["sketch"].size(), 1);
}

}  // namespace
}  // namespace comarca
