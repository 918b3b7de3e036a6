#include "io/files.h"
#include "support/helpers.h"

namespace comarca {
namespace {

constexpr const char* rocky_recipe =
    R"({"version": 3, "map": {"grid": 257}, "villages": {"count": 0}, "scatter": [], "rock": {"slope": 55},
  "edits": [{"kind": "tunnel", "name": "Low Road", "points": [[2000, 1000], [2090, 1000]], "width": 6}]})";

class RockFiles : public testing::Test {
 protected:
  RockFiles() { write_file(folder / "rocky.json", rocky_recipe); }

  void run(const std::string& arguments) const {
    const Outcome outcome = shell(folder, "comarca " + arguments);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  const Scratch folder;
};

TEST_F(RockFiles, EachMouthHasAHoleAndNoOtherGroundDoes) {
  run("export rocky.json --only holes,rock,features,trees -o out");
  const Json features = json_of(folder / "out/features.json");
  const Grid<int> holes = samples_of(folder / "out/holes.png");
  ASSERT_EQ(features["caves"].size(), 3);
  EXPECT_EQ(features["tunnels"][0]["name"], "Low Road");
  EXPECT_EQ(features["arches"].size(), 1);
  std::vector<std::vector<glm::dvec3>> floors;
  for (const char* list : {"caves", "tunnels"}) {
    for (const Json& passage : features[list]) {
      EXPECT_EQ(passage["points"].size(), passage["widths"].size());
      floors.emplace_back();
      for (const Json& point : passage["points"]) floors.back().push_back(point_of(point));
      const glm::ivec2 mouth = glm::round(on_map(floors.back()[4]) / 4.0);
      EXPECT_GT(holes(mouth.x, mouth.y), 0) << passage["name"];
    }
  }
  const auto distance_to_passage = [&](glm::dvec2 place) {
    double least = 1e9;
    for (const std::vector<glm::dvec3>& floor : floors)
      least = std::min(least, distance_to(floor, place));
    return least;
  };
  for (int i = 0; i < holes.size(); ++i) {
    if (holes[i] > 0) {
      ASSERT_LT(distance_to_passage(glm::dvec2(holes.cell(i)) * 4.0), 10);
    }
  }
  for (const std::vector<std::string>& tree : rows_of(folder / "out/trees.csv")) {
    const glm::ivec2 cell = glm::round(on_map(point_of(tree)) / 4.0);
    ASSERT_EQ(holes(cell.x, cell.y), 0);
  }
  EXPECT_EQ(shell(folder, "assimp info out/rock.glb").status, 0);
}

TEST_F(RockFiles, TilesHaveEachPieceOnceBetweenThem) {
  run("export rocky.json --only kit --resolution 257 -o whole");
  run("export rocky.json --only kit --resolution 257 --tiles 2x2 -o tiles");
  const auto add_nodes = [&](const char* kit, std::multiset<std::string>& nodes) {
    const Json manifest = json_of(folder / kit / "kit/kit.json");
    for (const Json& piece : manifest["rock"]) nodes.insert(piece["node"].get<std::string>());
  };
  std::multiset<std::string> whole;
  std::multiset<std::string> tiled;
  add_nodes("whole", whole);
  for (const char* tile : {"tiles/tile_0_0", "tiles/tile_1_0", "tiles/tile_0_1", "tiles/tile_1_1"})
    add_nodes(tile, tiled);
  EXPECT_GT(whole.size(), 12);
  EXPECT_EQ(whole, tiled);
}

TEST_F(RockFiles, CavesAndArchesAreNamedOnTheMap) {
  run("export rocky.json --only features -o out");
  run("map rocky.json -o map.svg");
  const Json features = json_of(folder / "out/features.json");
  const std::string map = bytes_of(folder / "map.svg");
  for (const char* list : {"caves", "arches", "tunnels"})
    EXPECT_THAT(map, testing::HasSubstr(features[list][0]["name"].get<std::string>()));
}

}  // namespace
}  // namespace comarca
