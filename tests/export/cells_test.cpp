// Cells, their tile map, and fair starts.
#include "analysis/cells/cells.h"

#include "analysis/seeds.h"
#include "export/tiles/tile_painting.h"
#include "support/helpers.h"
#include "world/starts.h"

namespace comarca {
namespace {

Board board_of(const World& world, CellShape shape, int columns) {
  Region region = world.region;
  region.recipe.cells = {shape, columns};
  Job job;
  return make_board(region, world.box(), job);
}

/// Whether one can go from one cell to another over cells that `is_open` accepts.
template <class IsOpen>
bool are_joined(const Board& board, int from, int to, IsOpen is_open) {
  return CellSearch(board.grid).reaches(from, to, board.grid.size(), [&](int cell, int side) {
    return is_open(board.cells[board.grid.neighbour(cell, side)]);
  });
}

class Cells : public testing::TestWithParam<CellShape> {};

TEST_P(Cells, NeighboursAreMutualAndEachCentreIsInItsCell) {
  for (const Wrap wrap : {Wrap::none, Wrap::x, Wrap::both}) {
    const MapParams map{.size = {3000, 2100}, .wrap = wrap};
    const CellGrid grid({GetParam(), 13}, map, map.box());
    for (int cell = 0; cell < grid.size(); ++cell) {
      ASSERT_EQ(grid.cell_at(grid.centre(cell)), cell);
      ASSERT_TRUE(wrap != Wrap::both || !grid.is_on_rim(cell));
      for (int side = 0; side < grid.sides(); ++side) {
        const int other = grid.neighbour(cell, side);
        if (other < 0) continue;
        ASSERT_EQ(grid.neighbour(other, (side + grid.sides() / 2) % grid.sides()), cell);
        ASSERT_NEAR(grid.period.distance(grid.centre(cell), grid.centre(other)), grid.pitch.x,
                    0.1 * grid.pitch.x);
      }
    }
  }
}

TEST_P(Cells, RiversRunToTheSeaAndRoadsJoinTheCastles) {
  for (const auto& [name, wrap] :
       {std::pair("island", "map.wrap=none"), {"default", "map.wrap=both"}}) {
    const World world = generate(recipe_of(name, {"map.grid=257", "seed=31", wrap}));
    for (const int columns : {20, 64}) {
      const Board board = board_of(world, GetParam(), columns);
      int rivers = 0;
      for (int first = 0; first < board.grid.size(); ++first) {
        if (board.cells[first].river == 0) continue;
        int cell = first;
        for (int steps = 0; board.cells[cell].downstream >= 0 && steps < board.grid.size();
             ++steps) {
          ASSERT_GE(board.grid.side_toward(cell, board.cells[cell].downstream), 0);
          cell = board.cells[cell].downstream;
        }
        ASSERT_EQ(board.cells[cell].terrain, CellTerrain::sea)
            << name << " " << columns << " " << first;
        ++rivers;
      }
      EXPECT_GT(rivers, columns / 2);
      for (const Road& road : world.region.settlement->roads) {
        EXPECT_TRUE(CellSearch(board.grid)
                        .reaches(board.grid.cell_at(on_map(road.points.front())),
                                 board.grid.cell_at(on_map(road.points.back())), board.grid.size(),
                                 [&](int cell, int side) {
                                   return (board.cells[cell].road >> unsigned(side) & 1U) != 0;
                                 }));
      }
    }
  }
}

TEST_P(Cells, AStraitAndAPassThatAreNarrowerThanACellSurvive) {
  // Two seas with a wall of land between them, which a channel of a fifth of a cell cuts.
  const World strait = shaped(
      [](glm::vec2 at) {
        return std::abs(at.x) < 0.4F && std::abs(at.y - 0.02F) > 0.012F ? 0.2F : 0.0F;
      },
      {"water.sea_level=0.1", "erosion.enabled=false", "map.grid=513"});
  const Board seas = board_of(strait, GetParam(), 16);
  EXPECT_TRUE(are_joined(seas, seas.grid.cell_at({200, 600}), seas.grid.cell_at({3900, 600}),
                         std::mem_fn(&Cell::is_water)));
  EXPECT_EQ(seas.cells[seas.grid.cell_at({2048, 600})].terrain, CellTerrain::plain);

  const World pass = shaped(
      [](glm::vec2 at) {
        return std::abs(at.y - 0.02F) > 0.012F ? saturate(1 - std::abs(at.x) / 0.25F) : 0;
      },
      {"erosion.enabled=false", "map.grid=513", "map.relief=900"});
  const Board plains = board_of(pass, GetParam(), 16);
  EXPECT_TRUE(are_joined(plains, plains.grid.cell_at({200, 600}), plains.grid.cell_at({3900, 600}),
                         [](const Cell& cell) { return cell.terrain != CellTerrain::mountain; }));
  EXPECT_EQ(plains.cells[plains.grid.cell_at({2048, 600})].terrain, CellTerrain::mountain);
}

TEST_P(Cells, TiledDrawsTheMapAsTheViewerDoes) {
  const Scratch folder;
  const std::string shape = GetParam() == CellShape::hex ? "hex" : "square";
  const Outcome outcome =
      shell(folder,
            "comarca export --for tiled --preset alpine --set map.grid=129 --set starts.count=2 "
            "--set cells.columns=12 --set cells.shape=" +
                shape + " -o out && QT_QPA_PLATFORM=offscreen tmxrasterizer out/map.tmj map.png");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Json cells = json_of(folder / "out/cells.json");
  EXPECT_EQ(cells["shape"], shape);
  EXPECT_EQ(cells["cells"].size(), 12 * cells["rows"].get<std::size_t>());
  EXPECT_EQ(cells["starts"].size(), 2U);

  const Board board =
      board_of(generate(recipe_of("alpine", {"map.grid=129", "starts.count=2"})), GetParam(), 12);
  const Picture theirs = read_picture(folder / "map.png");
  constexpr int rim = 30;  // pixels, where hexagons leave gaps
  const auto inner = [&](const Picture& picture) {
    return picture.crop(rim, rim, theirs.cols() - 2 * rim, theirs.rows() - 2 * rim);
  };
  EXPECT_LT(difference(inner(theirs), inner(paint_board(board, 4096))), 1.5);
  EXPECT_TRUE(std::ranges::any_of(board.cells, [](const Cell& cell) {
    return cell.terrain == CellTerrain::mountain && cell.snow > 0.1F;
  }));
}

INSTANTIATE_TEST_SUITE_P(Shapes, Cells, testing::Values(CellShape::square, CellShape::hex));

TEST(Starts, AreFarApartAlikeAndOnOneLand) {
  int fair = 0;
  for (int seed = 41; seed < 47; ++seed) {
    const World world = generate(
        recipe_of("island", {"map.grid=257", "starts.count=4", fmt::format("seed={}", seed)}));
    Job job;
    const Starts starts = find_starts(world.region, job);
    ASSERT_EQ(starts.places.size(), 4U);
    const Figures figures = measure(world);
    fair += int(figures.fairness >= 0.85);
    const double share_side = std::sqrt(figures.land / 4) * world.region.recipe.map.side();
    const Board board = board_of(world, CellShape::hex, 64);
    for (std::size_t i = 1; i < 4; ++i) {
      for (std::size_t k = 0; k < i; ++k)
        EXPECT_GT(glm::distance(starts.places[i], starts.places[k]), 0.7 * share_side) << seed;
      EXPECT_LT(glm::length(starts.assets[i] - starts.assets[0]), 0.45F) << seed;
      EXPECT_TRUE(are_joined(board, board.starts[0], board.starts[i], std::not_fn(&Cell::is_water)))
          << seed;
    }
  }
  EXPECT_GE(fair, 3);
}

TEST(Starts, AreMarkersAndCanBeSearchedFor) {
  const Scratch folder;
  const std::string world = " --preset island --set map.grid=129 ";
  ASSERT_EQ(shell(folder, "comarca export" + world + "--set starts.count=3 --only features -o out")
                .status,
            0);
  const Json markers = json_of(folder / "out/features.json")["markers"];
  ASSERT_EQ(markers.size(), 3U);
  EXPECT_EQ(markers[0]["tags"], Json::array({"start"}));
  const Outcome found =
      shell(folder, "comarca seeds" + world +
                        "--set starts.count=3 --where 'fairness>90%' --count 1 -o a.png");
  EXPECT_GT(Json::parse(found.out)["fairness"], 0.9);
  const Outcome refused =
      shell(folder, "comarca seeds" + world + "--where 'fairness>0.9' -o a.png");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, testing::HasSubstr("starts.count"));
}

}  // namespace
}  // namespace comarca
