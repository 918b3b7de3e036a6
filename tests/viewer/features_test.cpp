// Pins, drags and deletions of what was generated.
#include "viewer/editor/features.h"

#include "support/helpers.h"

namespace comarca {
namespace {

class PlacedFeatures : public testing::Test {
 protected:
  PickedFeature pick(glm::dvec2 place, StrokeKind kind) const {
    PickedFeature feature = pick_feature(before.region, place, 1).value_or(PickedFeature());
    EXPECT_EQ(feature.kind, kind);
    return feature;
  }

  /// The first point of `places` at which a click would pick a feature of this kind.
  glm::dvec2 place_of(StrokeKind kind, const Path& places) const {
    return *std::ranges::find_if(places, [&](glm::dvec2 place) {
      return pick_feature(before.region, place, 1).value_or(PickedFeature()).kind == kind;
    });
  }

  Recipe recipe = recipe_of("default@2", {"seed=23", "map.resolution=513", "trees.count=50000"});
  World before = generate(recipe);
  const Settlement& settlement = *before.region.settlement;
  const DrainedTerrain& terrain = *before.region.terrain;
  glm::dvec2 town = on_map(settlement.villages.at(0).position);
  glm::dvec2 castle = on_map(settlement.castles.at(0).position);
  glm::dvec2 lake = centroid_of(terrain.lakes.at(0).outline);
};

TEST_F(PlacedFeatures, PinsChangeNothingUnderTheirSeedAndSurviveAnother) {
  using enum StrokeKind;
  for (const auto& [place, kind] : {std::pair(this->lake, StrokeKind::lake),
                                    {place_of(river, on_map(terrain.rivers.at(0).points)), river},
                                    {town, village},
                                    {this->castle, StrokeKind::castle},
                                    {place_of(road, on_map(settlement.roads.at(0).own())), road}}) {
    const int index = pin_feature(recipe, before.region, pick(place, kind));
    EXPECT_EQ(pin_feature(recipe, before.region, pick(place, kind)), index);
  }
  ASSERT_EQ(recipe.revisions.size(), 5);
  const World same = generate(recipe);
  EXPECT_EQ(digest(same.patch.ground->height), digest(before.patch.ground->height));
  EXPECT_TRUE(*same.patch.weights == *before.patch.weights);
  EXPECT_EQ(same.patch.trees->size(), before.patch.trees->size());
  EXPECT_EQ(same.region.terrain->lakes.size(), terrain.lakes.size());

  recipe.seed = 24;
  const Region other = generate(recipe, Effort::bare).region;
  EXPECT_GT(other.terrain->still_water_at(this->lake), other.terrain->height.at(this->lake));
  const Gazetteer names = name_places(other);
  const auto kept = std::ranges::find(names.places, recipe.revisions[2].name, &PlaceName::name);
  ASSERT_NE(kept, names.places.end());
  EXPECT_LT(glm::distance(kept->at, town), 200);
  EXPECT_EQ(other.settlement->villages[kept->index].houses, settlement.villages[0].houses);
  EXPECT_GT(other.settlement->villages[kept->index].buildings.size(),
            0.7 * settlement.villages[0].houses);
  EXPECT_EQ(other.settlement->villages[kept->index].form, settlement.villages[0].form);
  EXPECT_TRUE(std::ranges::any_of(other.settlement->castles, [&](const Castle& one) {
    return glm::distance(on_map(one.position), this->castle) < 200;
  }));
}

TEST_F(PlacedFeatures, DraggingAVillageTwiceIsOneRevision) {
  FeatureDrag(pick(town, StrokeKind::village), town).update(recipe, town + 100.0);
  const Region moved = generate(recipe, Effort::bare).region;
  const glm::dvec2 there = on_map(moved.settlement->villages[0].position);
  FeatureDrag(pick_feature(moved, there, 1).value_or(PickedFeature()), there)
      .update(recipe, there + 50.0);
  ASSERT_EQ(recipe.revisions.size(), 1);
  EXPECT_LT(glm::distance(recipe.revisions[0].from.value_or(glm::dvec2(0)), town), 0.1);
}

TEST_F(PlacedFeatures, ADeletedLakeIsDryLand) {
  ASSERT_TRUE(remove_feature(recipe, pick(lake, StrokeKind::lake)));
  const World after = generate(recipe);
  EXPECT_EQ(after.region.terrain->lakes.size(), terrain.lakes.size() - 1);
  EXPECT_LT(after.region.terrain->still_water_at(lake), after.region.terrain->height.at(lake));
}

TEST_F(PlacedFeatures, RegrowingTurnsOnlyTheStrokesIntoASketch) {
  recipe.revisions.push_back(revision_at(StrokeKind::castle, {900, 900}));
  recipe.revisions.push_back({.kind = StrokeKind::ridge,
                              .points = {{500, 500}, {900, 600}},
                              .heights = {300},
                              .width = 400,
                              .is_revision = true});
  regrow_country(recipe);
  ASSERT_EQ(recipe.sketch.size(), 1);
  EXPECT_EQ(recipe.sketch[0].role(), StrokeRole::sketch);
  ASSERT_EQ(recipe.revisions.size(), 1);
  EXPECT_EQ(recipe.revisions[0].kind, StrokeKind::castle);
}

}  // namespace
}  // namespace comarca
