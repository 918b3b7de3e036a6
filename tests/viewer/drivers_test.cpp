#include "support/render_fixture.h"

namespace comarca {

namespace {

using Drivers = Render;
using testing::HasSubstr;

TEST_F(Drivers, TheTestsRunOnAStrictCoreContextWhoseMessagesAreFailures) {
  EXPECT_THAT(reinterpret_cast<const char*>(glGetString(GL_VERSION)),
              testing::StartsWith("3.3 (Core"));
  EXPECT_STREQ(reinterpret_cast<const char*>(glGetString(GL_SHADING_LANGUAGE_VERSION)), "3.30");
  glDebugMessageInsert(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_PERFORMANCE, 1,
                       GL_DEBUG_SEVERITY_LOW, -1, "slow");
  EXPECT_THROW(gl::check_errors("testing"), std::runtime_error);
}

TEST_F(Drivers, TheTestsDrawWithMesaInSoftware) {
  EXPECT_THAT(reinterpret_cast<const char*>(glGetString(GL_VERSION)), HasSubstr("Mesa"));
  EXPECT_TRUE(gl::limits().software);
}

TEST_F(Drivers, APictureLargerThanTheLargestTargetIsWovenWithoutSeams) {
  show(small_world());
  const Camera camera = frame_view(world(), Viewpoint::castle, 1.5);
  const Picture whole = draw(camera, {}, {301, 200});
  gl::limits().target_size = 160;
  const Picture woven = draw(camera, {}, {301, 200});
  ASSERT_EQ(woven.cols(), 301);
  ASSERT_EQ(woven.rows(), 200);
  EXPECT_LT(difference(woven, whole), 9);
  EXPECT_NEAR(brightness(woven), brightness(whole), 6);
}

TEST_F(Drivers, TheLeastThatOpenGlGuaranteesStillShowsEveryTree) {
  const Recipe recipe = small_world({"trees.count=100000"});
  show(recipe);
  const Camera camera = frame_view(world(), Viewpoint::overview, 16.0 / 9);
  const Picture usual = draw(camera, {.quality = Quality::high});
  gl::limits() = {1024, 1024, 256, 1, 16, 48, 1, true};
  Scene weak;
  weak.show(std::make_shared<SceneData>(pack_scene(generate(recipe), nullptr)));
  Renderer other;
  EXPECT_LT(
      difference(render_picture(other, weak, {camera, {.quality = Quality::high}, {256, 144}}),
                 usual),
      3);
}

TEST_F(Drivers, WhatIsPastALimitIsRefusedInWords) {
  gl::limits().texture_size = 128;
  EXPECT_THAT([&] { show(small_world()); },
              testing::ThrowsMessage<gl::ResourceError>(HasSubstr("128")));
}

TEST_F(Drivers, AnisotropicFilteringKeepsGroundSharpAtAGrazingAngle) {
  const Recipe recipe = recipe_of(
      "grove", {"trees.count=0", "castles.count=0", "map.relief=1", "water.sea_level=0",
                "water.lakes=0", "water.rivers=0", R"(layers=[{"name":"a","texture":"rock"}])"});
  const auto picture = [&](float anisotropy) {
    gl::limits().anisotropy = anisotropy;
    Scene ground;
    ground.show(std::make_shared<SceneData>(pack_scene(generate(recipe), nullptr)));
    Renderer other;
    return render_picture(
        other, ground, {{{240, 4, 400}, 0, 0, 0.3, 0.5}, {.quality = Quality::medium}, {128, 72}});
  };
  EXPECT_THAT(difference(picture(8), picture(1)), testing::AllOf(testing::Gt(0.2), testing::Lt(8)));
}

TEST(SecondDriver, DrawsWhatTheFirstDoes) {
  const Scratch folder;
  for (const std::string quality : {"low", "medium"}) {
    const std::string render =
        "comarca render --preset grove --view castle --size 64x36 --resolution 65 --look "
        "surroundings=off --look quality=" +
        quality;
    ASSERT_EQ(shell(folder, render + " -o first.png").status, 0);
    const Outcome outcome = shell(folder, "GALLIUM_DRIVER=softpipe " + render + " -o second.png");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(difference(read_picture(folder / "first.png"), read_picture(folder / "second.png")),
                testing::AllOf(testing::Gt(0), testing::Lt(5)))
        << quality;
  }
}

}  // namespace

}  // namespace comarca
