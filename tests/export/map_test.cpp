#include <gmock/gmock.h>
#include <pugixml.hpp>

#include "core/geometry/polygon.h"
#include "export/map/chart.h"
#include "io/pictures/pictures.h"
#include "support/helpers.h"

namespace comarca {
namespace {

const std::string small_farms = " --preset farmland --set map.grid=257 --set villages.count=5 ";

TEST(Map, LabelsStayOnTheSheetAndClearOfEachOther) {
  for (const char* seed : {"seed=11", "seed=12", "seed=13"}) {
    Job job;
    const Recipe recipe = recipe_of("farmland", {seed, "map.grid=257", "villages.count=30"});
    const Region region = Generator().solve(recipe, recipe.map.box(), Effort::full, job);
    const Chart chart = draw_chart(region, recipe.map.box(), 900, job);
    std::size_t villages = 0;
    for (const Label& label : chart.labels) {
      villages += label.place && label.place->kind == PlaceKind::village ? 1 : 0;
      for (const glm::dvec2 corner : label.outline())
        EXPECT_TRUE((Box{{0, 0}, chart.size}.contains(corner))) << label.text;
      for (const Label& other : chart.labels) {
        EXPECT_TRUE(&other == &label || are_apart(label.outline(), other.outline(), 0))
            << label.text << ", " << other.text;
      }
    }
    EXPECT_EQ(villages, region.settlement->villages.size());
  }
}

TEST(Map, NamesStayTextAndTheSvgLooksLikeThePng) {
  const Scratch folder;
  const std::string name = "</text><script>&amp; \"Łódź\" ]]> {0} %s";
  ASSERT_EQ(shell(folder, "comarca export -o . --only features" + small_farms).status, 0);
  const Json town = json_of(folder / "features.json")["villages"][0]["position"];
  write_file(folder / "named.json",
             Json{{"version", format_version},
                  {"names", {{"given", {{{"name", name}, {"at", {town[0], town[2]}}}}}}}}
                 .dump());
  const std::string command = "comarca map named.json --size 800" + small_farms;
  const Outcome outcome = shell(folder, command + "-o map.svg && " + command +
                                            "-o map.png && rsvg-convert map.svg -o svg.png");
  ASSERT_EQ(outcome.status, 0) << outcome.err;

  pugi::xml_document svg;
  ASSERT_TRUE(svg.load_file((folder / "map.svg").c_str()));
  EXPECT_EQ(svg.select_node("//text[@class='village']").node().text().get(), name);
  EXPECT_TRUE(svg.select_nodes("//script").empty());
  for (const std::string part : {"relief", "contours", "water", "rivers", "woods", "crops", "roads",
                                 "lanes", "buildings", "scale"}) {
    EXPECT_FALSE(svg.select_nodes(("//*[@class='" + part + "']").c_str()).empty()) << part;
  }
  EXPECT_LT(difference(read_picture(folder / "map.png"), read_picture(folder / "svg.png")), 2.5);
  EXPECT_THAT(shell(folder, "comarca map -o map.pdf").err, testing::HasSubstr(".png or .svg"));
}

TEST(Map, ExportsListVillagesFieldsAndLanesOnTheGround) {
  const Scratch folder;
  ASSERT_EQ(shell(folder, "comarca export -o . --set map.floor=300" + small_farms).status, 0);
  const Json features = json_of(folder / "features.json");
  const Json world = json_of(folder / "world.json");
  const Grid<int> heights = samples_of(folder / "height.png");
  const Grid<int> crops = samples_of(folder / "crops.png");
  const Grid<int> farmland = samples_of(folder / "mask_farmland.png");
  const Grid<int> roads = samples_of(folder / "mask_road.png");
  const auto at = [&](const Grid<int>& grid, glm::dvec2 place) {
    const glm::ivec2 cell = glm::round(place / world["cell_size"].get<double>());
    return grid(cell.x, cell.y);
  };
  const auto miss = [&](const Json& point) {
    const double share = at(heights, on_map(point_of(point))) / 65535.0;
    return std::abs(blend<double>(world["height_min"], world["height_max"], share) -
                    point_of(point).y);
  };
  ASSERT_EQ(features["villages"].size(), 5);
  for (const Json& village : features["villages"]) {
    EXPECT_FALSE(village["name"].get<std::string>().empty());
    EXPECT_LT(miss(village["position"]), 2);
    for (const Json& building : village["buildings"]) EXPECT_EQ(building["footprint"].size(), 4);
  }
  ASSERT_GT(features["fields"].size(), 100);
  for (const Json& field : features["fields"]) {
    Path outline;
    for (const Json& point : field["outline"]) outline.push_back(on_map(point_of(point)));
    EXPECT_LT(miss(field["outline"][0]), 2);
    if (signed_distance(outline, centroid_of(outline)) > -6) continue;
    EXPECT_EQ(world["crops"][at(crops, centroid_of(outline)) / 257], field["crop"]);
    EXPECT_EQ(at(farmland, centroid_of(outline)), 65535);
  }
  int painted = 0;
  for (const Json& lane : features["lanes"]) {
    EXPECT_LT(lane["width"], features["roads"][0]["width"]);
    painted += at(roads, on_map(point_of(lane["points"][1]))) > 0 ? 1 : 0;
  }
  EXPECT_GT(painted, 0.6 * double(features["lanes"].size()));
}

}  // namespace

}  // namespace comarca
