// What is random about a layer, a species or a castle follows neither its name nor its order.
#include "support/helpers.h"

namespace comarca {
namespace {

TEST(Identity, RemovingACastleLeavesTheStylesOfTheOthers) {
  const auto last_style = [](const std::string& places) {
    Recipe recipe = recipe_of("grove", {"castles.count=0", "castles.placed=" + places});
    set_heights(recipe, 9, 9, [](int, int) { return 0.5F; });
    return generate(recipe).region.settlement->castles.back().seed;
  };
  EXPECT_EQ(last_style("[[100,100],[380,380]]"), last_style("[[380,380]]"));
  EXPECT_NE(last_style("[[100,100]]"), last_style("[[380,380]]"));
}

TEST(Identity, RenamingALayerLeavesItsBorders) {
  const auto weights = [](const std::vector<std::string>& settings) {
    return *generate(small_world(settings), Effort::bare).patch.weights;
  };
  EXPECT_TRUE(weights({"layers.snow.name=frost"}) == weights({}));
  EXPECT_FALSE(weights({"layers.snow.seed=77"}) == weights({}));
}

TEST(Identity, ReorderingSpeciesLeavesEveryTree) {
  Recipe recipe = small_world();
  const auto names = [&] {
    const World world = generate(recipe);
    std::vector<std::string> all;
    for (const Tree& tree : *world.patch.trees)
      all.push_back(recipe.trees.species[tree.species].name);
    return all;
  };
  const std::vector<std::string> before = names();
  ASSERT_GT(std::set(before.begin(), before.end()).size(), 1);
  std::ranges::reverse(recipe.trees.species);
  EXPECT_TRUE(names() == before);
}

}  // namespace

TEST(Identity, ScalingTheNoiseZoomsAboutTheMiddle) {
  const auto height = [](const char* scale, int col) {
    return generate(recipe_of("classic", {"noise.normalise=fixed", scale}), Effort::bare)
        .patch.ground->height(col, 128);
  };
  EXPECT_NEAR(height("noise.scale=20", 128), height("noise.scale=33", 128), 1e-3);
  EXPECT_NEAR(height("noise.scale=20", 138), height("noise.scale=40", 148), 1e-3);
}

}  // namespace comarca
