#include "editor/document.h"

#include <thread>

#include "editor/live_scene.h"
#include "support/helpers.h"

namespace comarca {
namespace {

TEST(Document, OneDragIsOneStepOfHistory) {
  const Scratch folder;
  Document document(preset("classic"), {}, folder.path);
  for (const double scale : {21, 22, 23}) {
    document.recipe.noise.scale = scale;
    document.settle(scale == 23);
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
  EXPECT_THROW(document.settle(true), InputError);
  write_file(folder / "bad.json", R"({"seed": 5, "noise": 3})");
  EXPECT_THROW(document.open(folder / "bad.json"), InputError);
  EXPECT_EQ(recipe_key(document.recipe), recipe_key(preset("classic")));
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
