#include <fmt/format.h>

#include "core/base/assets.h"
#include "io/raster/png.h"
#include "support/gltf_files.h"
#include "support/render_fixture.h"

namespace comarca {
namespace {

/// The greatest difference in any square of 16 pixels. A mean over the whole picture would miss a
/// lost castle or river.
double worst_block(const Picture& a, const Picture& b) {
  constexpr int block = 16;
  double worst = 0;
  for (int top = 0; top + block <= a.rows(); top += block) {
    for (int left = 0; left + block <= a.cols(); left += block) {
      worst = std::max(
          worst, difference(a.crop(left, top, block, block), b.crop(left, top, block, block)));
    }
  }
  return worst;
}

TEST(Shaders, PassTheReferenceCompiler) {
  const Scratch folder;
  for (const auto& asset : assets()) {
    const fs::path name = fs::path(asset.first).lexically_relative("shaders");
    if (name.extension() != ".vert" && name.extension() != ".frag") continue;
    for (const std::string level : {"0", "1", "2"}) {
      write_file(folder / (level + name.parent_path().string() + "_" + name.filename().string()),
                 gl::shader_source(name.generic_string(),
                                   ShaderOptions{std::stoi(level), level == "2" ? 4 : 2,
                                                 level == "2", level == "2", level != "1"}
                                       .defines()));
    }
  }
  const Outcome outcome = shell(folder, "glslangValidator *.vert *.frag");
  EXPECT_EQ(outcome.status, 0) << outcome.out;
}

TEST_F(Render, MatchesTheReferencePictures) {
  for (const auto& [name, viewpoint] : {std::pair("default", Viewpoint::overview),
                                        {"grove", Viewpoint::castle},
                                        {"hills", Viewpoint::ground}}) {
    show(recipe_of(std::string(name) + "@1"));
    const Picture picture = draw(frame_view(world(), viewpoint, 16.0 / 9));
    const fs::path reference =
        fs::path(COMARCA_SOURCE "/tests/fixtures") / (std::string(name) + ".png");
    if (fs::exists(reference) && worst_block(picture, read_picture(reference)) < 4) continue;
    const fs::path actual =
        fs::path(COMARCA_PROGRAM).parent_path() / "pictures" / reference.filename();
    write_file(actual, encode_png(picture));
    ADD_FAILURE() << actual << " differs from " << reference;
  }
}

TEST_F(Render, EveryModeAndQualityGivesItsOwnPicture) {
  show(
      small_world({"volcanoes.count=1", "dunes.cover=0.3", "map.grid=257", "map.resolution=513",
                   "erosion.strata=1", "water.river_width=25", "water.rivers=1", "mesas.height=100",
                   "shore.beaches=1", "water.meander=1", "erosion.sediment=1"}));
  const Camera camera = frame_view(world(), Viewpoint::overview, 16.0 / 9);
  std::vector<Picture> pictures;
  for (int mode = 0; mode < std::ssize(view_mode_names()); ++mode)
    pictures.push_back(draw(camera, {.mode = ViewMode(mode)}));
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      EXPECT_GT(difference(pictures[i], pictures[j]), 0.5) << i << " " << j;
  }
  for (const Quality quality : {Quality::low, Quality::high, Quality::ultra}) {
    EXPECT_THAT(difference(draw(camera, {.quality = quality}), pictures[0]),
                testing::AllOf(testing::Gt(0), testing::Lt(8)));
  }
}

TEST_F(Render, ShadowsOfLandAndCastlesFallAwayFromTheSun) {
  for (const bool castle : {false, true}) {
    Recipe recipe =
        recipe_of("grove", {"trees.count=0", "castles.count=0", "roads.enabled=false",
                            "map.relief=60", "castles.radius=40",
                            castle ? "castles.placed=[[240,240]]" : "castles.placed=[]"});
    set_heights(recipe, 129, 129, [&](int col, int row) {
      return !castle && glm::length(glm::vec2(col, row) - 64.0F) < 10 ? 1.0F : 0.0F;
    });
    show(recipe);
    for (const double hour : {7.5, 16.5}) {
      const Picture picture =
          draw(frame_view(world(), Viewpoint::top, 1), {.hour = hour, .clouds = 0}, {240, 240});
      const double west = brightness(picture.crop(88, 108, 10, 10));
      const double east = brightness(picture.crop(142, 108, 10, 10));
      EXPECT_LT(hour < 12 ? west / east : east / west, 0.85) << castle << " " << hour;
    }
  }
}

TEST_F(Render, NoSkyShowsThroughTheBordersOfDetailLevels) {
  show(recipe_of("alpine", {"map.grid=257", "water.rivers=0", "water.lakes=0", "trees.count=0",
                            "castles.count=0", "villages.count=0",
                            R"(layers=[{"name":"red","texture":"snow","tint":"#ff0000"}])"}));
  Random random(5);
  for (int trial = 0; trial < 12; ++trial) {
    const glm::dvec2 place = world().region.recipe.map.box().centre() +
                             glm::dvec2{random.between(-500, 500), random.between(-500, 500)};
    Camera camera{at_height(place, surface_of(world())(place)), random.between(150, 1500),
                  random.between(0, 6), 1};
    camera.stay_above(surface_of(world()), 60);
    Canvas canvas;
    canvas.draw(renderer, scene,
                {camera, {.haze = 0, .quality = Quality::low, .mist = 0}, {480, 270}});
    EXPECT_EQ(std::ranges::count_if(canvas.read(), [](Rgba pixel) { return pixel.b > pixel.r; }), 0)
        << trial;
  }
}

TEST_F(Render, TheWorkOfAFrameDependsOnTheViewAndNotOnTheResolution) {
  const auto triangles = [&](const char* resolution, double pitch) {
    show(small_world({resolution}));
    Camera camera = frame_view(world(), Viewpoint::overview, 1);
    camera.look_from(camera.eye(), camera.target + glm::dvec3(0, pitch, 0));
    const Shot shot{camera, {.quality = Quality::low}, {64, 64}};
    Canvas().draw(renderer, scene, shot);  // casts the shadows, which later frames keep
    return Canvas().draw(renderer, scene, shot).triangles;
  };
  const std::int64_t usual = triangles("map.resolution=513", 0);
  EXPECT_LT(triangles("map.resolution=2049", 0), 1.2 * double(usual));
  EXPECT_LT(triangles("map.resolution=513", 9000), usual / 10);
}

TEST_F(Render, ShowsTheUsersOwnTexturesAndSprites) {
  const Scratch folder;
  Picture blue(5, 3, {0, 0, 255, 255});
  blue(0, 0).a = 0;  // a plant needs a clear background
  write_file(folder / "blue.png", encode_png(blue));
  const auto blue_pixels = [&](const std::string& key) {
    show(recipe_of("classic", {key + "=" + (folder / "blue.png").string()}));
    return std::ranges::count_if(draw(frame_view(world(), Viewpoint::top, 1)),
                                 [](Rgba p) { return p.b > p.r + 70; });
  };
  EXPECT_EQ(blue_pixels("layers.0.normal_file"), 0);
  EXPECT_GT(blue_pixels("layers.0.colour_file"), 3000);
  EXPECT_GT(blue_pixels("trees.species.0.file"), 20);
}

TEST_F(Render, ShowsTheUsersOwnModelsAndASixteenthLayer) {
  const Scratch folder;
  write_file(folder / "red.gltf", pyramid_gltf().dump());
  const std::string file = (folder / "red.gltf").generic_string();
  const auto red_pixels = [&](const Recipe& recipe) {
    World made = generate(recipe);
    Job job;
    made.objects = ObjectScatterer().scatter(made.region, made.box(), job);
    scene.show(std::make_shared<SceneData>(pack_scene(std::move(made), nullptr)));
    return std::ranges::count_if(draw(frame_view(world(), Viewpoint::top, 1)),
                                 [](Rgba p) { return p.r > p.g + 70; });
  };
  EXPECT_EQ(red_pixels(recipe_of("classic")), 0);
  EXPECT_GT(red_pixels(recipe_of("classic", {"trees.species.0.model=" + file})), 20);
  EXPECT_GT(
      red_pixels(recipe_of("classic", {R"(scatter=[{"name": "a", "density": 3, "size": [20, 20]}])",
                                       "scatter.0.models=[\"" + file + "\"]"})),
      20);
  Recipe painted = recipe_of("classic");
  painted.layers.resize(max_layers);
  for (int i = 2; i < max_layers; ++i) painted.layers[i].name = fmt::format("more{}", i);
  painted.layers.back().look = {Texture::snow, {255, 0, 0}, 4, {}, {}};
  EXPECT_GT(red_pixels(painted), 3000);
}

TEST(Camera, PicksItsTargetAtTheMiddleAndStaysAboveGround) {
  const HeightAt slope = [](glm::dvec2 place) { return 0.5 * place.y; };
  Camera camera{{50, 25, 50}, 40, 0, 0.1};
  camera.stay_above(slope, 2);
  EXPECT_GE(camera.eye().y, slope(on_map(camera.eye())) + 2);
  const glm::dvec3 picked =
      pick(camera.eye(), camera.ray({0.5, 0.5}, 4.0 / 3), slope, {{0, 0}, {100, 100}})
          .value_or(glm::dvec3(0));
  EXPECT_LT(glm::distance(picked, camera.target), 0.01);
}

}  // namespace
}  // namespace comarca
