#include <fmt/format.h>
#include <numeric>

#include "io/raster/png.h"
#include "support/helpers.h"
#include "viewer/editor/drawing.h"

namespace comarca {
namespace {

World edited(const std::string& strokes) {
  return generate(
      small_world({"map.resolution=513", "trees.count=100000", "edits=[" + strokes + "]"}));
}

const World& plain() {
  static const World world = edited("");
  return world;
}

/// Whether no river, road or castle keeps the ground at a sample from being edited.
bool is_free(const World& world, int col, int row) {
  const glm::dvec2 place = world.patch.ground->lattice.at(col, row);
  const auto near = [&](const auto& course) { return distance_to(course.points, place) < 75; };
  return std::ranges::none_of(world.region.terrain->rivers, near) &&
         std::ranges::none_of(world.region.settlement->roads, near) &&
         std::ranges::none_of(world.region.settlement->castles, [&](const Castle& one) {
           return glm::distance(on_map(one.position), place) < 110;
         });
}

TEST(Edits, ChangeNothingOutsideTheirWidth) {
  const std::vector<std::string> kinds{R"("raise", "height": 30)",
                                       R"("lower", "height": 90)",
                                       R"("flatten", "height": 99)",
                                       R"("smooth")",
                                       R"("ramp")",
                                       R"("paint", "layer": "snow")",
                                       R"("plant")",
                                       R"("clear")"};
  for (const std::string& kind : kinds) {
    const World world =
        edited(R"({"points": [[1200, 1700], [2000, 2100], [2900, 2000]], "width": 400, "kind": )" +
               kind + "}");
    const Stroke& stroke = world.region.recipe.edits[0];
    const SampledGround& ground = *world.patch.ground;
    ground.lattice.for_each_in(ground.lattice.box(), [&](int col, int row) {
      if (stroke.nearest(ground.lattice.at(col, row)).distance < 200) return;
      ASSERT_EQ(ground.height(col, row), plain().patch.ground->height(col, row)) << kind;
    });
    const auto outside = [&](std::vector<Tree> trees) {
      std::erase_if(trees, [&](const Tree& tree) {
        return stroke.nearest(on_map(tree.position)).distance < 200 + 12;
      });  // a tree stands on samples up to a cell away
      return trees;
    };
    EXPECT_TRUE(outside(*world.patch.trees) == outside(*plain().patch.trees)) << kind;
    EXPECT_EQ(world.region.settlement->roads.back().points,
              plain().region.settlement->roads.back().points)
        << kind;
    EXPECT_FALSE(ground.height == plain().patch.ground->height &&
                 *world.patch.weights == *plain().patch.weights &&
                 *world.patch.trees == *plain().patch.trees)
        << kind;
  }
}

TEST(Edits, HaveTheirFullEffectOverTheInnerHalf) {
  const std::string line = R"("points": [[800, 800], [1600, 800]], "width": 320)";
  const World raised = edited(R"({"kind": "raise", "height": 30, "strength": 0.5, )" + line + "}");
  const World flat = edited(R"({"kind": "flatten", "height": 250, )" + line +
                            R"(}, {"kind": "paint", "layer": "sand", )" + line + "}");
  const World ramp = edited(R"({"kind": "ramp", )" + line + "}");
  const Grid<float>& before = plain().patch.ground->height;
  int checked = 0;
  for (int col = 100; col <= 200; ++col) {
    for (const int row : {90, 100, 110}) {
      if (!is_free(plain(), col, row)) continue;
      ++checked;
      EXPECT_NEAR(raised.patch.ground->height(col, row), before(col, row) + 15, 1e-3);
      EXPECT_EQ(flat.patch.ground->height(col, row), 250);
      EXPECT_EQ((*flat.patch.weights)(col, row)[4], 255);
      EXPECT_NEAR(ramp.patch.ground->height(col, row),
                  blend(before(100, 100), before(200, 100), float(col - 100) / 100), 2);
    }
  }
  EXPECT_GT(checked, 150);
}

TEST(Edits, SmoothTheSameAtAnyResolution) {
  const std::string stroke = R"(edits=[{"kind": "smooth", "points": [[1000, 800]], "width": 600}])";
  const auto height = [&](const char* resolution) {
    return generate(small_world({resolution, stroke}), Effort::bare)
        .patch.ground->height_at({1024, 800});
  };
  EXPECT_NEAR(height("map.resolution=129"), height("map.resolution=1025"), 1e-2);
}

TEST(Edits, PlantAndClearInOrderAndKeepTreesOutOfWater) {
  const World world = edited(
      R"({"kind": "plant", "species": "birch", "points": [[2000, 2600]], "width": 2400}, {"kind": "clear", "points": [[2000, 2300]], "width": 400})");
  int planted = 0;
  for (const Tree& tree : *world.patch.trees) {
    const glm::dvec2 place = on_map(tree.position);
    ASSERT_GT(glm::distance(place, glm::dvec2(2000, 2300)), 100);
    if (glm::distance(place, glm::dvec2(2000, 2600)) > 600) continue;
    ++planted;
    ASSERT_EQ(tree.species, 2);
    ASSERT_GT(tree.position.y, world.region.terrain->still_water_at(place) - 1);
    for (const Road& road : world.region.settlement->roads)
      ASSERT_GT(distance_to(road.points, place), 2.5);
  }
  EXPECT_GT(planted, 10000);
}

TEST(Edits, LeaveNoRoadRiverOrCastleFloatingOrBuried) {
  for (const std::string kind : {"raise", "lower"}) {
    const World world = edited(
        R"({"points": [[2048, 2048]], "width": 12000, "height": 25, "kind": ")" + kind + "\"}");
    const auto expect_kept = [&](glm::dvec3 point) {
      const Lattice at = lattice_from(on_map(point), {1, 1}, 1);
      ASSERT_EQ(sample_heights(world.region.ground_source, at)[0],
                sample_heights(plain().region.ground_source, at)[0]);
    };
    for (const Castle& castle : world.region.settlement->castles) expect_kept(castle.position);
    for (const glm::dvec3 point : world.region.settlement->roads.at(0).points) expect_kept(point);
    for (const glm::dvec3 point : world.region.terrain->rivers.at(0).points) expect_kept(point);
  }
}

TEST(Edits, StrokeByStrokeGiveWhatAFreshWorldHas) {
  Recipe recipe = small_world({"map.resolution=257"});
  Generator generator;
  Job job;
  Random random(4);
  for (int step = 0; step < 40; ++step) {
    const auto kind = StrokeKind(int(StrokeKind::raise) + step % 8);
    const glm::dvec2 start{random.between(1200, 2200), random.between(1200, 2200)};
    const Stroke stroke{kind,
                        {start, start + 200.0},
                        {60},
                        random.between(50, 500),
                        random.between(0.3, 1),
                        kind == StrokeKind::paint ? "rock" : ""};
    step % 7 == 6 ? recipe.edits.erase(random.below(recipe.edits.size()))
                  : recipe.edits.push_back(stroke);
    const Patch update = generator.generate(recipe, Effort::full, 257, job).patch;
    if (step % 8 != 7) continue;
    const Patch fresh = generate(recipe).patch;
    ASSERT_TRUE(update.update);
    ASSERT_TRUE(update.ground->height == fresh.ground->height &&
                *update.weights == *fresh.weights && *update.trees == *fresh.trees)
        << step;
  }
}

TEST(Edits, GrowTheExportsRangeOnlyIfTheyPassIt) {
  const Scratch folder;
  const auto export_with = [&](int height) {
    shell(
        folder,
        fmt::format(
            R"(comarca export --preset classic --only height -o out --set 'edits=[{{"kind":"flatten","points":[[99,99]],"width":40,"height":{}}}]')",
            height));
    const Json world = json_of(folder / "out/world.json");
    const Range range{world["height_min"], world["height_max"]};
    EXPECT_NEAR(
        blend(range.low, range.high, samples_of(folder / "out/height.png")(99, 99) / 65535.0),
        height, 0.01);
    return range;
  };
  EXPECT_THAT(export_with(9), testing::FieldsAre(0, 13));
  EXPECT_THAT(export_with(40), testing::FieldsAre(0, testing::DoubleNear(41, 1)));
  EXPECT_THAT(export_with(-20), testing::FieldsAre(testing::DoubleNear(-21, 1), 13));
}

TEST(Pictures, MaskALayerAndTheForestsAndBlendWithTheNoise) {
  const Scratch folder;
  Picture east(16, 16, {0, 0, 0, 255});
  east.paste(Picture(8, 16, Rgba(255)), 8, 0);
  write_file(folder / "east.png", encode_png(east));
  const std::string file = (folder / "east.png").string();
  const World world = generate(small_world(
      {R"(layers=[{"name":"a"},{"name":"b"}])", "layers.b.mask=" + file, "forest.mask=" + file}));
  EXPECT_EQ((*world.patch.weights)(40, 64)[1], 0);
  EXPECT_EQ((*world.patch.weights)(90, 64)[1], 255);
  ASSERT_GT(world.patch.trees->size(), 500);
  for (const Tree& tree : *world.patch.trees) ASSERT_GT(tree.position.x, 1900);

  const auto height = [&](const char* weight) {
    return generate(recipe_of("classic", {"import.file=" + file, weight}), Effort::bare)
        .patch.ground->height(200, 77);
  };
  EXPECT_NEAR(height("import.weight=0.25"), 0.75 * height("import.weight=0") + 0.25 * 13, 1e-3);
}

}  // namespace

}  // namespace comarca
