#include "support/render_fixture.h"
#include "world/surroundings/horizon.h"

namespace comarca {

namespace {

using Looks = Render;

/// A lake that lies before a red wall.
Recipe lake_before_a_wall() {
  Recipe recipe =
      small_world({"erosion.enabled=false", "water.rivers=0", "water.sea_level=0.1",
                   "map.relief=400", "castles.count=0", "villages.count=0", "trees.count=0",
                   R"(layers=[{"name":"red","texture":"snow","tint":"#ff0000"}])"});
  recipe.shape = {};
  set_heights(recipe, 65, 65, [](int /*col*/, int row) { return row < 28 ? 1.0F : 0.0F; });
  return recipe;
}

TEST_F(Looks, WaterMirrorsTheLandBehindIt) {
  show(lake_before_a_wall());
  const glm::dvec2 place = world().box().centre() + glm::dvec2(0, 500);
  const auto redness_of_water = [&](double yaw) {
    const Camera camera{at_height(place, surface_of(world())(place) + 10), 0, yaw, 0, 0.6};
    const glm::dvec3 colour =
        mean_colour(draw(camera, {.hour = 12, .clouds = 0, .wind = 0}).crop(96, 80, 64, 16));
    return colour.r - colour.b;
  };
  EXPECT_GT(redness_of_water(0), 20);
  EXPECT_LT(redness_of_water(3.14), 0);
}

TEST_F(Looks, SurroundingsMeetTheMapsEdgeAndFillThePictureRoundIt) {
  World map = generate(small_world());
  Job job;
  map.surroundings = Horizon().solve(map, job);
  const Box box = map.box();
  double gap = 0;
  for (int i = 0; i < 100; ++i) {
    const glm::dvec2 edge(box.low.x + box.size().x * i / 100, box.low.y);
    gap += std::abs(map.surroundings.front().patch.ground->height_at(edge) -
                    map.patch.ground->height_at(edge)) /
           100;
  }
  EXPECT_LT(gap, 0.015 * map.region.recipe.map.relief);

  show(std::move(map));
  const Camera camera = frame_view(world(), Viewpoint::overview, 16.0 / 9);
  const Picture with = draw(camera);
  const Picture slab = draw(camera, {.surroundings = Switch::off});
  EXPECT_GT(difference(with.crop(0, 40, 20, 20), slab.crop(0, 40, 20, 20)), 25);
  EXPECT_LT(difference(with.crop(118, 62, 20, 20), slab.crop(118, 62, 20, 20)), 2);
}

TEST_F(Looks, MountainsBeyondTheMapAreNotCutOffFlat) {
  const World map = generate(recipe_of("default", {"seed=4471", "map.grid=129"}), Effort::preview);
  Job job;
  const Lattice wide = lattice_over(map.box().grown(2 * map.box().size().x), 257);
  const auto at_the_relief = [&](const World& world) {
    return std::ranges::count_if(world.region.base->sample(wide), [&](float height) {
      return height > 0.999 * map.region.recipe.map.relief;
    });
  };
  EXPECT_GT(at_the_relief(map), 200);
  EXPECT_LT(at_the_relief(Horizon().sketch(map, job).front()), at_the_relief(map) / 4);
}

TEST_F(Looks, TheOverviewHoldsTheWholeMapInAnyShapeOfPicture) {
  for (const char* size : {"map.size=4096,4096", "map.size=6000,1500", "map.size=1000,4000"}) {
    const World map = generate(small_world({size}), Effort::preview);
    for (const double aspect : {0.6, 1.3, 2.4}) {
      const Camera camera = frame_view(map, Viewpoint::overview, aspect);
      for (const glm::dvec2 corner : {glm::dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        const glm::dvec2 place = corner * map.box().size();
        const glm::dvec3 ray = at_height(place, surface_of(map)(place)) - camera.eye();
        const double half = glm::dot(ray, camera.forward()) * std::tan(camera.fov / 2);
        EXPECT_LE(std::abs(glm::dot(ray, camera.right())), 1.001 * half * aspect) << size;
        EXPECT_LE(std::abs(glm::dot(ray, camera.up())), 1.001 * half) << size;
      }
    }
  }
}

TEST_F(Looks, AMomentIsAlwaysTheSamePictureAndOnlyWindMovesTheLand) {
  show(recipe_of("grove", {"water.rivers=0", "water.lakes=0", "water.sea_level=0"}));
  const Camera camera = frame_view(world(), Viewpoint::ground, 16.0 / 9);
  const Picture first = draw(camera, {.time = 12});
  EXPECT_GT(difference(draw(camera, {.time = 14}), first), 0.3);
  EXPECT_EQ(difference(draw(camera, {.time = 12}), first), 0);
  EXPECT_EQ(difference(draw(camera, {.mist = 0, .wind = 0, .time = 12}),
                       draw(camera, {.mist = 0, .wind = 0, .time = 14})),
            0);
}

TEST_F(Looks, DuskIsWarmerThanNoonAndCloudsAndMistChangeTheLand) {
  show(small_world());
  const Camera camera = frame_view(world(), Viewpoint::castle, 16.0 / 9);
  const auto colour = [&](ViewSettings view) { return mean_colour(draw(camera, view)); };
  const glm::dvec3 noon = colour({.hour = 12, .clouds = 0});
  const glm::dvec3 dusk = colour({.hour = 17.8, .clouds = 0});
  EXPECT_GT(dusk.r / dusk.g, noon.r / noon.g + 0.05);
  EXPECT_LT(dusk.g, noon.g);
  EXPECT_LT(colour({.hour = 12, .clouds = 1}).g, 0.9 * noon.g);
  EXPECT_GT(colour({.hour = 7, .mist = 1}).b, 1.1 * colour({.hour = 7, .mist = 0}).b);
}

TEST_F(Looks, TreesChangeFromBillboardsToMeshesWithoutAJump) {
  show(recipe_of("grove", {"trees.count=60", "castles.count=0", "roads.enabled=false"}));
  const Tree tree = std::ranges::max(*world().patch.trees, {}, &Tree::height_scale);
  const double range = budget_of(Quality::medium).mesh_range;
  std::vector<Picture> pictures;
  for (int step = 0; step <= 16; ++step) {
    // The lens zooms as the camera backs away, so that the tree keeps its size.
    const double distance = range * (0.3 + 0.05 * step);
    pictures.push_back(
        draw({tree.position + glm::dvec3(0, 7, 0), distance, 0, 0.5, 2 * std::atan(9 / distance)},
             {.clouds = 0, .wind = 0}, {32, 32}));
  }
  for (std::size_t i = 1; i < pictures.size(); ++i)
    EXPECT_LT(difference(pictures[i - 1], pictures[i]), 8) << i;
}

}  // namespace

}  // namespace comarca
