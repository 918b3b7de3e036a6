#include <fmt/format.h>

#include "support/helpers.h"
#include "viewer/editor/walker.h"
#include "world/furnish.h"
#include "world/rock/sites.h"

namespace comarca {
namespace {

World furnished(World world) {
  Job job;
  Furnisher().furnish(world, world.box().centre(), job);
  return world;
}

/// A plain, from which a scarp rises northward to a plateau, along the middle of a map of 1 km.
World scarp_world(std::vector<std::string> settings = {}) {
  settings.insert(settings.begin(), {"map.size=1024,1024", "map.relief=200", "villages.count=0",
                                     "water.rivers=0", "water.brooks=0", "erosion.enabled=false",
                                     "arches.count=0", "caves.count=0", "scatter=[]"});
  return furnished(
      shaped([](glm::vec2 at) { return 0.1F + 0.5F * saturate(-at.y / 0.15F); }, settings));
}

/// The heights at which a vertical line crosses the finest rock, each with whether the rock faces
/// up there.
std::map<double, bool> rock_crossings(const RockPieces& pieces, glm::dvec2 place) {
  std::map<double, bool> crossings;
  for (const RockPiece& piece : pieces) {
    const RockMesh& mesh = piece.levels[0];
    const glm::dvec2 local = place - piece.origin;
    if (piece.kind == RockPiece::Kind::waterfall ||
        !Box{on_map(piece.low), on_map(piece.high)}.contains(local))
      continue;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const glm::dvec3 a = mesh.vertices[mesh.indices[i]].position;
      const glm::dvec3 b = mesh.vertices[mesh.indices[i + 1]].position;
      const glm::dvec3 c = mesh.vertices[mesh.indices[i + 2]].position;
      const double area = cross(on_map(b - a), on_map(c - a));
      const glm::dvec2 shares = glm::dvec2(cross(local - on_map(a), on_map(c - a)),
                                           cross(on_map(b - a), local - on_map(a))) /
                                area;
      if (shares.x >= 0 && shares.y >= 0 && shares.x + shares.y <= 1)
        crossings[a.y + shares.x * (b.y - a.y) + shares.y * (c.y - a.y)] = area < 0;
    }
  }
  return crossings;
}

/// The vertices on the edges that only one triangle has.
std::vector<glm::vec3> open_rim_of(const RockMesh& mesh) {
  std::set<std::pair<unsigned, unsigned>> edges;
  for (std::size_t i = 0; i < mesh.indices.size(); ++i)
    edges.emplace(mesh.indices[i], mesh.indices[i - i % 3 + (i + 1) % 3]);
  std::vector<glm::vec3> rim;
  for (const auto& [from, to] : edges) {
    if (!edges.contains({to, from})) rim.push_back(mesh.vertices[from].position);
  }
  return rim;
}

double overhanging_area(const World& world) {
  double area = 0;
  for (const RockPiece& piece : world.rock) {
    const RockMesh& mesh = piece.levels[0];
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const glm::vec3 first = mesh.vertices[mesh.indices[i]].position;
      area += std::max(-glm::cross(mesh.vertices[mesh.indices[i + 1]].position - first,
                                   mesh.vertices[mesh.indices[i + 2]].position - first)
                            .y,
                       0.0F) /
              2;
    }
  }
  return area;
}

TEST(Rock, APartOfAPassageHasBoundsEvenWithoutItsMouth) {
  const Passage open{{{{{0, 10, 0}, 4, 0, false}, {{6, 12, 0}, 4, 0, false}}}, false};
  EXPECT_EQ(open.box().centre(), glm::dvec2(3, 0));
  EXPECT_NEAR(open.highest(), 12 + open.corridors[0][1].height(),
              2 * Bedding::deepest_relief + 1e-6);
}

TEST(Crags, StandOnTheScarpInTiersAndLeaveTheHeightsAlone) {
  const World world = scarp_world({"rock.type=sandstone", "rock.tors=0", "rock.blocks=1"});
  std::map<int, int> tops;
  int cliffs = 0;
  int blocks = 0;
  for (const RockStack& stack : world.rock_layout->stacks) {
    const bool is_block = stack.form == RockStack::Form::fallen_block;
    EXPECT_NEAR(stack.place.y, is_block ? 520 : 474, is_block ? 15 : 48);
    ++(is_block ? blocks : cliffs);
    if (!is_block) ++tops[round_to_int((stack.top - stack.lift) / 2)];
  }
  ASSERT_GT(cliffs, 100);
  EXPECT_GT(blocks, 5);
  // Tops at random heights would put a fiftieth of the cliffs in each step of 2 m.
  const int on_ledges =
      std::accumulate(tops.begin(), tops.end(), 0, [&](int sum, const auto& step) {
        return sum + (step.second > cliffs / 16 ? step.second : 0);
      });
  EXPECT_GT(on_ledges, cliffs / 2);

  const World bare = scarp_world({"rock.crags=0"});
  EXPECT_TRUE(bare.rock.empty());
  EXPECT_EQ(digest(bare.patch.ground->height), digest(world.patch.ground->height));
  EXPECT_GT(
      overhanging_area(world),
      3 * overhanging_area(scarp_world({"rock.type=granite", "rock.tors=0", "rock.blocks=1"})));
}

TEST(Crags, MeetGroundOfAnyResolutionWithNoGap) {
  const World world =
      furnished(generate(recipe_of("default", {"seed=12", "villages.count=0", "scatter=[]"})));
  const std::vector<RockStack>& stacks = world.rock_layout->stacks;
  ASSERT_GT(stacks.size(), 500);
  for (std::size_t i = 0; i < stacks.size(); i += 9) {
    for (const double spacing : {0.5, 2.0, 8.0}) {
      const Lattice lattice = lattice_around(bounds_of(stacks[i].outline()).grown(8), spacing);
      const Grid<float> height = sample_heights(world.region.ground_source, lattice);
      for (const glm::vec3 point : open_rim_of(
               stack_mesh(stacks[i], bedding_of(world.region.recipe), int(i % rock_lods), {0, 0})))
        EXPECT_LT(point.y, on_triangles(height, lattice.cell_of(on_map(point))))
            << "stack " << i << " at " << spacing << " m";
    }
  }
}

TEST(Crags, NothingGrowsInThem) {
  const World world =
      scarp_world({R"(scatter=[{"name": "moss", "density": 300}])", "rock.blocks=1"});
  const World bare = scarp_world({R"(scatter=[{"name": "moss", "density": 300}])", "rock.crags=0"});
  const auto buried = [&](const std::vector<Object>& objects) {
    return std::ranges::count_if(objects, [&](const Object& object) {
      const glm::dvec2 place = on_map(object.position);
      if (place.x > 300 || std::abs(place.y - 480) > 60) return false;
      const std::map<double, bool> crossings = rock_crossings(world.rock, place);
      const auto above = crossings.upper_bound(world.patch.ground->height_at(place) + 0.5);
      return above != crossings.end() && above->second;
    });
  };
  const auto without_care = buried(bare.objects[0]);
  EXPECT_GT(without_care, 100);
  EXPECT_EQ(buried(world.objects[0]), 0);
}

TEST(Rock, IsTheSameInAnyWindowOfAnEndlessWorld) {
  const Recipe recipe =
      recipe_of("endless", {"map.grid=257", "villages.count=0", "castles.count=0", "caves.count=64",
                            "arches.count=64", "rock.slope=35"});
  const auto keys_in = [&](const Box& window, const Box& area) {
    Job job;
    const Region region =
        Generator().solve(recipe, window.grown(survey_reach(recipe)), Effort::bare, job);
    Surveyor surveyor;
    Crags crags;
    crags.add(region, surveyor.survey(region, window, job), surveyor.rock(region, window, job),
              area);
    std::map<RockPiece::Kind, std::vector<Hash>> keys;
    for (const RockPiece& piece :
         mesh_rock(region, crags, {[&](const Box& box) { return box.overlaps(area); }}, job)) {
      const std::vector<RockVertex>& vertices = piece.levels[0].vertices;
      keys[piece.kind].push_back(key_of(
          piece.origin,
          std::string_view(reinterpret_cast<const char*>(vertices.data()), bytes_in(vertices))));
    }
    return keys;
  };
  const Box area{{1400, 300}, {2700, 1500}};  // across the border of two regions
  auto own = keys_in(area, area);
  EXPECT_FALSE(own[RockPiece::Kind::cliff].empty());
  EXPECT_FALSE(own[RockPiece::Kind::cave].empty());
  EXPECT_TRUE(own == keys_in({area.low - 777.0, area.high + glm::dvec2(100, 900)}, area));
}

/// Walks through `way`, and returns the points reached.
int points_walked(const World& world, const std::vector<glm::dvec3>& way) {
  SceneData scene;
  scene.world = world;
  glm::dvec3 feet = way.front();
  int reached = 0;
  for (const glm::dvec3 point : way) {
    for (int step = 0; step < 40 && glm::length(on_map(point - feet)) > 0.5; ++step)
      feet = walk(scene, feet, glm::normalize(on_map(point - feet)) * 0.5);
    if (glm::distance(feet, point) > 1) break;
    ++reached;
  }
  return reached;
}

std::vector<glm::dvec3> floor_of(const Corridor& corridor) {
  std::vector<glm::dvec3> points(corridor.size());
  std::ranges::transform(corridor, points.begin(), &Station::floor);
  return points;
}

TEST(Caves, OpenInTheScarpBranchWidenAndAreDarkInside) {
  const World world = scarp_world({"caves.count=2"});
  ASSERT_EQ(world.region.rock_sites->passages.size(), 2);
  for (const Passage& cave : world.region.rock_sites->passages) {
    EXPECT_NEAR(cave.mouth().floor.z, 512, 14);
    EXPECT_GT(cave.corridors.size(), 1);
    EXPECT_GT(std::ranges::max(cave.corridors[0], {}, &Station::width).width, 10);
    std::vector<glm::dvec3> way = floor_of(cave.corridors[0]);
    const std::vector<glm::dvec3> back(way.rbegin(), way.rend());
    way.insert(way.end(), back.begin(), back.end());
    EXPECT_EQ(points_walked(world, way), way.size());
  }
  for (const RockPiece& piece : world.rock) {
    for (const RockVertex& vertex : piece.levels[0].vertices) {
      const double under =
          world.patch.ground->height_at(piece.origin + glm::dvec2(on_map(vertex.position))) -
          vertex.position.y;
      if (piece.kind == RockPiece::Kind::cave && under > 45) {
        ASSERT_LT(vertex.sky, 16);
      }
    }
  }
}

TEST(Caves, AnEditElsewhereMovesNoneAndOneAtTheMouthRemovesIt) {
  const World before = scarp_world({"caves.count=2"});
  const std::vector<Passage>& caves = before.region.rock_sites->passages;
  const glm::dvec3 mouth = caves.at(0).mouth().floor;
  const World after = scarp_world(
      {"caves.count=2",
       fmt::format(R"(edits=[{{"kind": "raise", "points": [[{}, {}]], "width": 40, "height": 9}}])",
                   mouth.x, mouth.z)});
  ASSERT_EQ(after.region.rock_sites->passages.size(), 1);
  EXPECT_EQ(key_of(after.region.rock_sites->passages[0]), key_of(caves.at(1)));
  EXPECT_THAT(notes_of(after), testing::Contains(testing::HasSubstr("Only 1 of 2 caves")));
}

TEST(DrawnRock, ATunnelPassesThroughAHillAndAnArchSpansTheGround) {
  const World world =
      scarp_world({R"(edits=[{"kind": "raise", "points": [[500, 700]], "width": 90, "height": 30},
      {"kind": "tunnel", "points": [[440, 700], [560, 700]], "width": 6}, {"kind": "arch", "points": [[300, 800], [340, 800]], "width": 6}])"});
  const std::vector<glm::dvec3> way =
      floor_of(world.region.rock_sites->passages.at(0).corridors[0]);
  EXPECT_EQ(points_walked(world, way), way.size());
  EXPECT_NEAR(way[way.size() / 2].y, 20, 0.5);
  EXPECT_GT(world.patch.ground->height_at({500, 700}), 45);

  const std::map<double, bool> span = rock_crossings(world.rock, {320.1, 800.1});
  ASSERT_GE(span.size(), 2);
  EXPECT_FALSE(span.begin()->second);
  EXPECT_GT(span.begin()->first, 30);
  EXPECT_EQ(points_walked(world, {{320, 20, 785}, {320, 20, 800}, {320, 20, 815}}), 3);
  EXPECT_EQ(points_walked(world, {{299, 20, 785}, {299, 20, 800}}), 1) << "its leg is not solid";
}

TEST(DrawnRock, AHoleIsAStrokeOrAnOutline) {
  const World world = scarp_world(
      {R"(edits=[{"kind": "hole", "points": [[200, 800]], "width": 20}, {"kind": "hole", "points": [[301, 801]], "width": 0.5},
      {"kind": "hole", "points": [[600, 700], [700, 700], [700, 760], [600, 760]]}])"});
  const auto area_left_out = [&](const Box& box, double spacing) {
    return double(
               std::ranges::count(sample_holes(world.region, lattice_around(box, spacing)), 255)) *
           square(spacing);
  };
  EXPECT_NEAR(area_left_out({{150, 750}, {250, 850}}, 0.5), 314, 10);
  EXPECT_NEAR(area_left_out({{550, 650}, {750, 850}}, 0.5), 6000, 100);
  EXPECT_GT(area_left_out({{290, 790}, {310, 810}}, 4), 0);
  EXPECT_TRUE(world.rock_layout->covers({650, 730}));
}

TEST(DrawnRock, WhatCannotBeBuiltIsRefusedByName) {
  const auto error_of = [](const char* edit) {
    return input_error([&] { validate(small_world({fmt::format("edits=[{}]", edit)})); });
  };
  EXPECT_THAT(error_of(R"({"kind": "tunnel", "points": [[9, 9]], "width": 5})"),
              testing::HasSubstr("at least 2 points"));
  EXPECT_THAT(error_of(R"({"kind": "tunnel", "points": [[9, 9], [9, 9]], "width": 5})"),
              testing::HasSubstr("0.0 m long"));
  EXPECT_THAT(error_of(R"({"kind": "arch", "points": [[9, 9], [3000, 9]], "width": 5})"),
              testing::HasSubstr("from 6 to 500 m"));
  EXPECT_THAT(error_of(R"({"kind": "arch", "points": [[9, 9], [90, 9]], "width": 500})"),
              testing::HasSubstr("width from 1 to 100"));
  EXPECT_THAT(error_of(R"({"kind": "hole", "points": [[9, 9]]})"),
              testing::HasSubstr("needs a width"));
}

TEST(Waterfalls, FallClearOfTheirLedgesIntoPools) {
  const World world =
      furnished(generate(recipe_of("fjord", {"map.grid=257", "villages.count=0", "scatter=[]",
                                             "rock.crags=0", "caves.count=0"})));
  const std::vector<Waterfall>& falls = world.rock_layout->waterfalls;
  int high = 0;
  int caught = 0;
  for (const Waterfall& fall : falls) {
    if (fall.drop < 8) continue;
    const RockMesh water = waterfall_mesh(fall, fall.ledge.place);
    const glm::vec3 landing = water.vertices[water.vertices.size() - 4].position;
    EXPECT_GT(glm::dot(on_map(landing), fall.ledge.out), fall.ledge.front + 2);
    ++high;
    caught += int(std::ranges::any_of(falls, [&](const Waterfall& pool) {
      return pool.is_plunge_pool && std::abs(pool.ledge.top - landing.y) < 0.5 &&
             encloses(pool.ledge.outline(), fall.ledge.place + glm::dvec2(on_map(landing)));
    }));
  }
  EXPECT_GT(high, 20);
  EXPECT_GT(caught, 0.8 * high);  // the others end in a lake, the sea or another river
}

}  // namespace
}  // namespace comarca
