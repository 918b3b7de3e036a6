#include "viewer/editor/document.h"

#include <set>
#include <thread>

#include "support/helpers.h"
#include "viewer/editor/list_edits.h"
#include "viewer/editor/live_scene.h"
#include "viewer/editor/walker.h"

namespace comarca {
namespace {

TEST(Document, OneDragIsOneStepOfHistory) {
  const Scratch folder;
  Document document(preset("classic"), {}, folder.path);
  for (const double scale : {21, 22, 23}) {
    document.recipe.noise.scale = scale;
    document.commit_edits(scale == 23);
  }
  EXPECT_TRUE(document.is_unsaved());
  document.undo();
  EXPECT_EQ(document.recipe.noise.scale, 20);
  EXPECT_FALSE(document.is_unsaved() || document.can_undo());
  document.redo();
  EXPECT_EQ(document.recipe.noise.scale, 23);
}

TEST(Document, TakesBackAnInvalidEditAndKeepsItsWorkWhenAFileIsBad) {
  const Scratch folder;
  Document document(preset("classic"), {}, folder.path);
  document.recipe.noise.octaves = 99;
  EXPECT_THROW(document.commit_edits(true), InputError);
  write_file(folder / "bad.json", R"({"seed": 5, "noise": 3})");
  EXPECT_THROW(document.open(folder / "bad.json"), InputError);
  EXPECT_EQ(recipe_key(document.recipe), recipe_key(preset("classic")));
}

TEST(Document, UndoNamesItsActionAndReturnsToTheEarlierFile) {
  const Scratch folder;
  Document document(preset("classic"), {}, folder / "recovery");
  document.recipe.noise.scale += 1;
  document.commit_edits(true);
  EXPECT_EQ(document.undo_name(), "Noise: Scale");
  document.save(folder / "first.json");
  write_file(folder / "second.json", recipe_text(preset("grove"), folder.path));
  document.open(folder / "second.json");
  document.undo();
  EXPECT_EQ(document.file(), fs::absolute(folder / "first.json"));
}

TEST(Lists, ANewLayerChangesNoWeightAndADuplicateHasItsOwnName) {
  Recipe recipe = small_world();
  const World before = generate(recipe, Effort::bare);
  add_layer(recipe);
  EXPECT_TRUE(*generate(recipe, Effort::bare).patch.weights == *before.patch.weights);
  const Param layers = find_param(as_group(describe(recipe)), "", "layers");
  const int copy = duplicate_item(std::get<List>(layers.field), 1);
  EXPECT_NE(recipe.layers[copy].name, recipe.layers[1].name);
  EXPECT_EQ(key_of(recipe.layers[copy].rule), key_of(recipe.layers[1].rule));
}

TEST(Walker, StopsAtWallsAndAtDeepWater) {
  const World world = generate(small_world({"map.resolution=513"}));
  const SampledGround& ground = *world.patch.ground;
  SceneData scene;
  scene.world = world;
  scene.buildings = batch_buildings({{&ground, world.region.settlement.get()}}, {}, {});
  const auto march = [&](glm::dvec2 from, glm::dvec2 heading, int steps, const auto& expect) {
    glm::dvec3 feet = at_height(from, double(ground.height_at(from)));
    while (steps-- > 0) expect(on_map(feet = walk(scene, feet, heading / 2.0)));
    return on_map(feet);
  };
  const Village& village = world.region.settlement->villages.at(0);
  for (const Building& house : std::span(village.buildings).first(8)) {
    const glm::dvec2 middle = on_map(house.position);
    const glm::dvec2 street = middle + house.facing * (glm::length(house.half_size) + 1);
    const glm::dvec2 end = march(street, -house.facing, 40,
                                 [&](glm::dvec2 at) { ASSERT_GT(glm::distance(at, middle), 0.8); });
    EXPECT_GT(glm::distance(end, street), 0.1);
  }
  const River river = std::ranges::max(world.region.terrain->rivers, {},
                                       [](const River& one) { return one.widths.back(); });
  const glm::dvec2 source = on_map(village.position);
  march(source, glm::normalize(on_map(river.points.back()) - source), 9000, [&](glm::dvec2 at) {
    ASSERT_LT(bilinear(ground.water_depth, ground.lattice.cell_of(at)), deepest_wading + 0.5);
  });
}

TEST(LiveScene, ShowsPreviewsThroughADragAndEndsOnItsLastValue) {
  LiveScene live([] {});
  Recipe recipe = small_world();
  for (int previews = 0; previews < 5;) {  // hangs if requests starve the picture
    recipe.noise.scale += 1;
    live.request(share(recipe));
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    previews += live.poll() ? 1 : 0;
  }
  while (live.worker().busy()) std::this_thread::yield();
  const LiveScene::Update last = live.poll().value_or(LiveScene::Update{});
  ASSERT_TRUE(last.data);
  EXPECT_EQ(last.data->world.effort, Effort::full);
  EXPECT_TRUE(last.data->world.patch.ground->height == generate(recipe).patch.ground->height);
}

TEST(LiveScene, FurnishesAnEndlessWorldBeforeItSolvesTheDistance) {
  std::set<std::shared_ptr<const SampledGround>> distances_since_furnished;
  LiveScene live([&] {
    const std::optional<LiveScene::Update> update = live.poll();
    if (update && update->data->world.rock_layout)
      distances_since_furnished.insert(update->data->world.around[1].patch.ground);
  });
  live.request(share(recipe_of("endless", {"map.grid=65", "trees.count=5000"})));
  while (live.worker().busy()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  EXPECT_GT(distances_since_furnished.size(), 1);
}

TEST(LiveScene, ANewSeedOfAnEndlessWorldLosesTheOldOnesRockAndObjects) {
  LiveScene live([] {});
  Recipe recipe = recipe_of("endless", {"map.grid=65", "trees.count=5000"});
  const auto first_world_that = [&](auto is_wanted) {
    live.request(share(recipe));
    while (true) {
      const std::optional<LiveScene::Update> update = live.poll();
      if (update && is_wanted(update->data->world)) return update->data->world;
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  };
  const World old = first_world_that([](const World& world) { return bool(world.rock_layout); });
  ++recipe.seed;
  const World fresh =
      first_world_that([&](const World& world) { return world.region.recipe.seed == recipe.seed; });
  EXPECT_NE(fresh.rock_layout, old.rock_layout);
  EXPECT_NE(key_of(fresh.objects), key_of(old.objects));
}

TEST(Worker, ReportsFailuresButNotCancellations) {
  Worker worker([] {});
  worker.submit([](Job& job) {
    while (true) job.check();
  });
  while (!worker.job()) std::this_thread::yield();
  worker.cancel();
  worker.submit([](Job&) { throw InputError("no"); });
  while (worker.busy()) std::this_thread::yield();
  EXPECT_THAT(worker.errors(), testing::ElementsAre("no"));
}

}  // namespace
}  // namespace comarca
