#include "core/pipeline/tile_cache.h"

#include <future>
#include <latch>

#include "support/helpers.h"

namespace comarca {
namespace {

TileCache::Value boxed(int number) { return std::make_shared<const int>(number); }

TEST(TileCache, DropsTheLeastRecentlyUsedToStayWithinItsBudget) {
  TileCache cache(100);
  cache.retain(1, boxed(1), 40);
  cache.retain(2, boxed(2), 40);
  EXPECT_NE(cache.find(1), nullptr);
  cache.retain(3, boxed(3), 40);
  EXPECT_EQ(cache.find(2), nullptr);
  EXPECT_EQ(cache.retained_bytes(), 80);

  cache.retain(4, boxed(4), 101);
  EXPECT_EQ(cache.find(4), nullptr);
  EXPECT_EQ(cache.retained_bytes(), 80);

  cache.set_budget(40);
  EXPECT_EQ(cache.find(1), nullptr);
  EXPECT_NE(cache.find(3), nullptr);
}

TEST(TileCache, FindsAResultForAsLongAsAnyoneOwnsIt) {
  TileCache cache(0);
  TileCache::Value owned = cache.find_or_make(1, Job(), [] { return boxed(1); });
  EXPECT_EQ(cache.find(1), owned);
  owned.reset();
  EXPECT_EQ(cache.find(1), nullptr);
}

TEST(TileCache, MakesAMissOnceHoweverManyThreadsAsk) {
  constexpr int threads = 8;
  TileCache cache;
  std::atomic<int> made = 0;
  std::latch asking(threads);
  const auto ask = [&] {
    asking.count_down();
    return cache.find_or_make(1, Job(), [&] {
      asking.wait();
      return boxed(++made);
    });
  };
  std::array<std::future<TileCache::Value>, threads> answers;
  for (auto& answer : answers) answer = std::async(std::launch::async, ask);
  std::set<TileCache::Value> values;
  for (auto& answer : answers) values.insert(answer.get());
  EXPECT_EQ(made, 1);
  EXPECT_EQ(values.size(), 1);
}

TEST(TileCache, AWaiterCanBeCancelledAndAnotherTakesOverFromAMakerThatFails) {
  TileCache cache;
  std::latch making(1);
  std::latch failing(1);
  auto maker = std::async(std::launch::async, [&] {
    return cache.find_or_make(1, Job(), [&]() -> TileCache::Value {
      making.count_down();
      failing.wait();
      throw Cancelled();
    });
  });
  making.wait();
  Job cancelled;
  cancelled.cancel();
  EXPECT_THROW(cache.find_or_make(1, cancelled, [] { return boxed(2); }), Cancelled);
  auto waiter = std::async(std::launch::async,
                           [&] { return cache.find_or_make(1, Job(), [] { return boxed(3); }); });
  failing.count_down();
  EXPECT_THROW(maker.get(), Cancelled);
  EXPECT_EQ(*std::static_pointer_cast<const int>(waiter.get()), 3);
}

TEST(TileCache, GeneratorsThatShareItSolveAWorldOnce) {
  for (const char* endless : {"map.endless=false", "map.endless=true"}) {
    const Recipe recipe = small_world({"map.grid=65", endless});
    const auto cache = std::make_shared<TileCache>();
    Job first;
    Job second;
    Generator(cache).solve(recipe, recipe.map.box(), Effort::bare, first);
    Generator(cache).solve(recipe, recipe.map.box(), Effort::bare, second);
    EXPECT_TRUE(first.timings().contains("erosion")) << endless;
    EXPECT_FALSE(second.timings().contains("erosion")) << endless;
  }
}

TEST(TileCache, AnEndlessWindowIsTheSameWithinABudgetThatIsTooSmallForItsRegions) {
  constexpr std::size_t budget = 600'000;  // about two of the regions
  const Recipe recipe = small_world({"map.grid=65", "map.endless=true"});
  const auto cache = std::make_shared<TileCache>(budget);
  Job job;
  const World world = Generator(cache).generate(recipe, Effort::full, 129, job);
  EXPECT_THAT(cache->retained_bytes(), testing::AllOf(testing::Gt(0), testing::Le(budget)));
  EXPECT_EQ(world.patch.ground->height, generate(recipe).patch.ground->height);
}

}  // namespace
}  // namespace comarca
