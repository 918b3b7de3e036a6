#include <fmt/format.h>

#include "io/raster/png.h"
#include "io/recipe/pack.h"
#include "models/imported/imported.h"
#include "models/imported/impostors.h"
#include "models/materials.h"
#include "support/gltf_files.h"

namespace comarca {
namespace {

class ModelFiles : public testing::Test {
 protected:
  Model imported(const Json& gltf) const {
    write_file(folder / "model.gltf", gltf.dump());
    return import_model(folder / "model.gltf", Pivot::middle);
  }

  /// The colour of the finest mesh at the middle of its first triangle.
  static Rgba first_colour(const Model& model) {
    const Surface& mesh = model.lods[0];
    const glm::vec2 uv =
        (mesh.uvs[mesh.indices[0]] + mesh.uvs[mesh.indices[1]] + mesh.uvs[mesh.indices[2]]) / 3.0F;
    const Rgba texel =
        model.atlas(int(uv.x * float(model.atlas.cols())), int(uv.y * float(model.atlas.rows())));
    return to_pixel(to_linear(texel) * mesh.colours[0], from_byte(texel.a));
  }

  const Scratch folder;
};

TEST_F(ModelFiles, StandOnTheOriginWhateverTheirNodesDo) {
  Json gltf = pyramid_gltf();
  gltf["nodes"] =
      Json::parse(R"([{"children": [1], "translation": [500, -30, 7], "scale": [-100, 100, 200]},
                                  {"mesh": 0, "rotation": [0, 0.7071068, 0, 0.7071068]}])");
  const Model model = imported(gltf);
  const Surface& mesh = model.lods[0];
  EXPECT_EQ(model.lods.size(), model_lods);
  EXPECT_NEAR(model.reach().x, 0.25, 1e-4);
  EXPECT_NEAR(model.reach().y, 0.5, 1e-4);
  const auto [lowest, highest] =
      std::ranges::minmax(mesh.positions, {}, [](glm::vec3 point) { return point.y; });
  EXPECT_NEAR(lowest.y, 0, 1e-5);
  EXPECT_NEAR(highest.y, 1, 1e-5);
  for (const glm::vec3 normal : mesh.normals)
    EXPECT_GT(normal.y, 0) << "a mirrored face is inside out";
  EXPECT_EQ(first_colour(model), Rgba(255, 0, 0, 255));
}

TEST_F(ModelFiles, TexturesAreTransformedRepeatedAndCutOut) {
  write_file(folder / "two halves.png", encode_png(make_grid(32, 32, [](int col, int /*row*/) {
               return col < 16 ? Rgba(0, 255, 0, 255) : Rgba(0, 0, 255, 10);
             })));
  Json gltf = textured_pyramid_gltf("two%20halves.png");
  EXPECT_EQ(first_colour(imported(gltf)), Rgba(0, 255, 0, 255));
  gltf["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]
      ["KHR_texture_transform"]["offset"] = {-7.5, 3};
  EXPECT_EQ(first_colour(imported(gltf)), Rgba(0, 0, 255, 255));
  gltf["materials"][0]["alphaMode"] = "MASK";
  EXPECT_EQ(first_colour(imported(gltf)).a, 0);
}

TEST_F(ModelFiles, ARefusalNamesItsCause) {
  const auto error_with = [&](const char* pointer, const Json& value) {
    Json gltf = pyramid_gltf();
    gltf[Json::json_pointer(pointer)] = value;
    return input_error([&] { imported(gltf); });
  };
  using testing::HasSubstr;
  EXPECT_THAT(error_with("/extensionsRequired/0", "KHR_draco_mesh_compression"),
              HasSubstr("KHR_draco_mesh_compression"));
  EXPECT_THAT(error_with("/accessors/0/count", 500), HasSubstr("cut short"));
  EXPECT_THAT(error_with("/accessors/0/count", 4), HasSubstr("vertex that is not there"));
  EXPECT_THAT(error_with("/nodes/0/children/0", 0), HasSubstr("tree"));
  EXPECT_THAT(error_with("/meshes/0/primitives/0/mode", 1), HasSubstr("no triangles"));
  EXPECT_THAT(error_with("/buffers/0/uri", "gone.bin"), HasSubstr("gone.bin"));
  EXPECT_THAT(input_error([&] { imported(textured_pyramid_gltf("gone.png")); }),
              HasSubstr("gone.png is missing"));
}

TEST_F(ModelFiles, AWideTreeFitsItsBillboard) {
  Json gltf = pyramid_gltf();
  gltf["nodes"][0]["scale"] = {6, 1, 6};
  const SpriteView view = bake_impostor(imported(gltf), 0, 60);
  EXPECT_FLOAT_EQ(view.spread, 3);
  const auto is_solid = [](Rgba pixel) { return pixel.a > 127; };
  EXPECT_NEAR(double(std::ranges::count_if(view.colour, is_solid)), 50 * 50 / 2.0, 60);
  EXPECT_EQ(view.colour(30, 45), Rgba(255, 0, 0, 255));
}

TEST_F(ModelFiles, TheirTexturesAreFollowedAndPacked) {
  write_file(folder / "art/textures/bark.png", encode_png(Picture(4, 4, Rgba(200))));
  write_file(folder / "art/trees/oak.gltf", textured_pyramid_gltf("../textures/bark.png").dump());
  Recipe recipe =
      recipe_of("classic", {"trees.species.0.model=" + (folder / "art/trees/oak.gltf").string()});
  const Hash before = recipe_key(recipe);
  write_file(folder / "art/textures/bark.png", encode_png(Picture(9, 9, Rgba(90))));
  prepare(recipe);
  EXPECT_NE(recipe_key(recipe), before);
  pack_recipe(recipe, {}, folder / "packed");
  fs::remove_all(folder / "art");
  Recipe packed = read_recipe(folder / "packed/recipe.json").recipe;
  EXPECT_EQ(input_error([&] { prepare(packed); }), "no error");
}

TEST(MaterialFolder, FillsEverySlotByTheNamesOfItsFiles) {
  const std::array<std::array<const char*, 6>, 2> packs{
      {{"Rock1_1K-JPG_Color", "Rock1_1K-JPG_NormalGL", "Rock1_1K-JPG_Roughness",
        "Rock1_1K-JPG_AmbientOcclusion", "Rock1_1K-JPG_Displacement", "Rock1_1K-JPG_NormalDX"},
       {"textures/rough_wood_diff_1k", "textures/rough_wood_nor_gl_1k",
        "textures/rough_wood_rough_1k", "textures/rough_wood_ao_1k", "textures/rough_wood_disp_1k",
        "textures/rough_wood_arm_1k"}}};
  for (const auto& names : packs) {
    const Scratch folder;
    for (int i = 0; i < std::ssize(names); ++i) {
      Picture map(8, 8, Rgba(200, 200, 200, 255));
      if (i == 2) std::ranges::fill(map, Rgba(40, 40, 40, 255));
      if (i == 3) std::ranges::fill(map, Rgba(255));
      if (i == 3) map(0, 0) = Rgba(0, 0, 0, 255);
      if (i == 4) map(5, 5) = Rgba(255);
      write_file(folder / fmt::format("{}.png", names[i]), encode_png(map));
    }
    const Recipe recipe = recipe_of("classic", {"layers.0.colour_file=" + folder.path.string()});
    EXPECT_EQ(recipe.layers[0].look.normal_file.path.stem(), fs::path(names[1]).stem());
    const GroundTexture texture = load_textures(recipe.layers)[0];
    EXPECT_EQ(texture.normal(3, 3).a, 40);
    EXPECT_EQ(texture.colour(0, 0).r, 0);
    EXPECT_EQ(texture.colour(3, 3).r, 200);
    EXPECT_EQ(texture.colour(5, 5).a - texture.colour(3, 3).a, 55);
  }
}

}  // namespace
}  // namespace comarca
