// Retexturing a world in the real window.
#include "io/raster/png.h"
#include "support/viewer_driver.h"

namespace comarca {
namespace {

TEST_F(Viewer, AddsALayerHarmlesslyAndGivesItAPictureThatFollowsTheDisk) {
  const auto paint = [&](int side, Rgba colour) {
    write_file(folder / "moss.png", encode_png(Picture(side, side, colour)));
  };
  paint(8, {255, 0, 0, 255});
  launch("--preset classic");
  click("Layers");
  const Picture plain = picture();
  click("Add");
  EXPECT_LT(difference(picture(), plain), 0.1);
  click("own picture");
  choose_file("moss.png");
  click("All over");
  const Picture red = picture();
  EXPECT_GT(difference(red, plain), 5);
  const Json layer = saved()["layers"].back();
  const std::string name = layer["name"];
  EXPECT_EQ(layer["colour_file"], "moss.png");
  EXPECT_EQ(state("share " + name), "100%");

  paint(16, {0, 0, 255, 255});
  wait_until("the reload", [&] { return state("notice").starts_with("moss.png has changed"); });
  EXPECT_GT(difference(picture(), red), 5);

  click("hide " + name);
  EXPECT_EQ(state("title"), "saved.json - Comarca") << "hiding is no edit";
  click("Show all");
  const glm::ivec2 way = point("row rock", {0.5, 0.5}) - point("row " + name, {0.5, 0.5});
  drag("row " + name, {0.5, 0.5}, way);
  EXPECT_NE(saved()["layers"].back()["name"], name);
  send("key ctrl+z");
  EXPECT_THAT(state("notice"), testing::StartsWith("Undone: "));
  EXPECT_EQ(saved()["layers"].back()["name"], name);
}

TEST_F(Viewer, SaysWhatAnExportWillWriteAndKeepsItsButtonInOnePlace) {
  launch("--preset classic --resolution 1025");
  send("key ctrl+e");
  settle();
  const std::string button = state("Export##start");
  click("Unreal");
  EXPECT_THAT(state("export resolution"), testing::HasSubstr("1009"));
  EXPECT_EQ(state("Export##start"), button);
  send("key Escape");
  click("File");
  send("key Escape");
  EXPECT_EQ(state("Quit"), "");
}

TEST_F(Viewer, ANoteNamesItsControlAndLeadsToIt) {
  launch("--preset hills --set map.grid=129 --resolution 257 --set layers.heath.opacity=0");
  wait_until("a note", [&] { return !state("note").empty(); });
  EXPECT_THAT(state("note"), testing::HasSubstr("Raise \"heath > Opacity\""));
  click("notes");
  click("Go to heath > Opacity");
  click("layers.heath.opacity");
  wait_until("no note", [&] { return state("note").empty(); });
}

}  // namespace
}  // namespace comarca
