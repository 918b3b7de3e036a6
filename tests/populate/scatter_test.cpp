#include <fmt/format.h>

#include "analysis/features.h"
#include "models/objects/shapes.h"
#include "support/helpers.h"

namespace comarca {
namespace {

/// A small country with these scatter rules.
Recipe scattered_world(const std::string& rules, std::vector<std::string> settings = {}) {
  settings.push_back("scatter=" + rules);
  return small_world(settings);
}

std::vector<std::vector<Object>> objects_of(const World& world) {
  Job job;
  return ObjectScatterer().objects_on(world.region, *world.patch.ground, job);
}

TEST(Scatter, KeepsItsDensitySizeAndSpacingAndStandsOnTheGround) {
  const World world =
      shaped([](glm::vec2 at) { return 0.5F + 0.02F * at.x; },
             {"villages.count=0", "water.rivers=0", "water.brooks=0",
              R"(scatter=[{"name": "a", "density": 2, "size": [1, 2], "spacing": 30}])"});
  const std::vector<Object> objects = objects_of(world)[0];
  const glm::dvec2 size = world.region.recipe.map.size;
  EXPECT_NEAR(double(objects.size()) / (2 * size.x * size.y / 1e4), 1, 0.08);
  double nearest = 1e9;
  for (const Object& one : objects) {
    ASSERT_NEAR(one.position.y, world.patch.ground->height_at(on_map(one.position)), 1e-3);
    ASSERT_TRUE(one.height >= 1 && one.height <= 2);
    for (const Object& other : std::span(objects.data(), &one))
      nearest = std::min(nearest, glm::distance(one.position, other.position));
  }
  EXPECT_GE(nearest, 30);
}

TEST(Scatter, KeepsItsDistancesFromWaysAndWater) {
  const World world =
      generate(scattered_world(R"([{"name": "verge", "density": 100, "road_distance": [2, 6]},
      {"name": "lilies", "density": 20, "on": "water"}])"));
  const auto objects = objects_of(world);
  ASSERT_GT(objects[0].size(), 200);
  const Settlement& settlement = world.region.settlement;
  for (std::size_t i = 0; i < objects[0].size(); i += 7) {
    const glm::dvec2 place = on_map(objects[0][i].position);
    double gap = 1e9;
    for (const Road& road : settlement.roads)
      gap = std::min(gap, distance_to(road.points, place) - settlement.road_width / 2);
    for (const Lane& lane : settlement.lanes)
      gap = std::min(gap, distance_to(lane.points, place) - lane.width / 2);
    ASSERT_NEAR(gap, 4, 2.01);
  }
  const SampledGround& ground = *world.patch.ground;
  const auto afloat = std::ranges::count_if(objects[1], [&](const Object& one) {
    return one.position.y > ground.height_at(on_map(one.position));
  });
  EXPECT_GT(double(afloat), 0.95 * double(objects[1].size()));
}

TEST(Scatter, AnotherRuleMovesNothingAndIsAllThatRuns) {
  const std::string rocks = R"({"name": "rocks", "density": 5, "clumping": 0.7})";
  const World alone = generate(scattered_world("[" + rocks + "]"));
  const World both =
      generate(scattered_world(R"([{"name": "logs", "density": 3}, )" + rocks + "]"));
  Job job;
  ObjectScatterer scatterer;
  const ScatteredObjects before = scatterer.scatter(alone.region, alone.box(), job);
  const ScatteredObjects after = scatterer.scatter(both.region, both.box(), job);
  EXPECT_EQ(after[1].get(), before[0].get());
  EXPECT_TRUE(objects_of(both)[1] == objects_of(alone)[0]);
  EXPECT_EQ(both.patch.trees->size(), alone.patch.trees->size());
}

TEST(Scatter, BrushesAddAndSweep) {
  const World world = shaped(
      [](glm::vec2 /*at*/) { return 0.5F; },
      {"villages.count=0",
       R"(scatter=[{"name": "rocks", "density": 10}, {"name": "tents", "density": 50, "opacity": 0}])",
       R"(edits=[{"kind": "sweep", "points": [[1000, 1000]], "width": 800},
                 {"kind": "scatter", "rule": "tents", "points": [[1000, 1000]], "width": 300}])"});
  const auto objects = objects_of(world);
  const auto away = [](const Object& one) {
    return glm::distance(on_map(one.position), glm::dvec2(1000));
  };
  ASSERT_GT(objects[1].size(), 50);
  EXPECT_LT(away(std::ranges::max(objects[1], {}, away)), 150);
  EXPECT_GT(away(std::ranges::min(objects[0], {}, away)), 200);
}

TEST(Scatter, WindowsAndTilesAgreeAtAnyResolution) {
  for (const char* name : {"default", "endless"}) {
    const Scratch folder;
    const auto places = [&](const std::string& flags, const std::vector<std::string>& files) {
      const Outcome outcome =
          shell(folder, fmt::format("comarca export --preset {} --set map.grid=129 --only objects "
                                    "--window 1500,1500,600,600 {}",
                                    name, flags));
      EXPECT_EQ(outcome.status, 0) << outcome.err;
      std::multiset<std::string> all;
      for (const std::string& file : files) {
        for (const auto& row : rows_of(folder / file))
          all.insert(row[0] + " " + row[2] + " " + row[3] + " " + row[5]);
      }
      return all;
    };
    const auto whole = places("--resolution 65 -o a", {"a/objects.csv"});
    EXPECT_GT(whole.size(), 100) << name;
    EXPECT_TRUE(whole == places("--resolution 301 --tiles 2x1 -o b",
                                {"b/tile_0_0/objects.csv", "b/tile_1_0/objects.csv"}))
        << name;
  }
}

TEST(Scatter, EveryShapeIsAMetreHighAndSimplerAtEachLevel) {
  for (int shape = 0; shape < std::ssize(object_shape_names); ++shape) {
    const Model model = shape_model(ObjectShape(shape), 1);
    EXPECT_NEAR(
        std::ranges::max(model.lods[0].positions, {}, [](glm::vec3 point) { return point.y; }).y, 1,
        1e-5);
    for (int lod = 1; lod < model_lods; ++lod)
      EXPECT_LT(model.lods[lod].indices.size(), model.lods[lod - 1].indices.size()) << shape;
    for (const glm::vec3 normal : model.lods[0].normals)
      ASSERT_NEAR(glm::length(normal), 1, 1e-3) << shape;
  }
}

TEST(Markers, ARuleSitesThemApartWithLevelPadsAndTracks) {
  const World plain = generate(small_world());
  const World world = generate(
      small_world({"map.resolution=1025",
                   R"(markers=[{"name": "Camp", "tags": ["rest"], "count": 3, "spacing": 500,
      "slope": [4, 12], "road_distance": [60, 200], "pad": 30, "path": true}])"}));
  const std::vector<Marker>& markers = world.region.markers;
  ASSERT_EQ(markers.size(), 3);
  const SampledGround& ground = *world.patch.ground;
  for (const Marker& marker : markers) {
    EXPECT_GE(glm::distance(marker.place, markers[(&marker - markers.data() + 1) % 3].place), 500);
    for (const double turn : {0.0, 0.25, 0.5, 0.75})
      EXPECT_NEAR(ground.height_at(marker.place + 8.0 * direction(turn)),
                  ground.height_at(marker.place), 0.3);
    EXPECT_TRUE(std::ranges::none_of(*world.patch.trees, [&](const Tree& tree) {
      return glm::distance(on_map(tree.position), marker.place) < 15;
    }));
    EXPECT_TRUE(std::ranges::any_of(world.region.settlement->lanes, [&](const Lane& lane) {
      return distance_to(lane.points, marker.place) < 30;
    }));
  }
  EXPECT_EQ(world.region.settlement->villages.size(), plain.region.settlement->villages.size());
  const Json listed = Json::parse(features_json(world.region, world.box()))["markers"];
  ASSERT_EQ(listed.size(), 3);
  EXPECT_EQ(listed[0]["tags"][0], "rest");
}

TEST(Markers, OneOffTheMapIsLeftOutWithANote) {
  const World world = generate(small_world({R"(markers=[{"name": "Far", "at": [-500, 10]}])"}));
  EXPECT_TRUE(world.region.markers.empty());
  EXPECT_THAT(notes_of(world), testing::Contains(testing::HasSubstr("'Far' lies off the map")));
}

}  // namespace
}  // namespace comarca
