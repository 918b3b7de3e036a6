// Users' textures, masks and pictures of trees.
#include <fmt/format.h>
#include <lcms2.h>

#include "io/raster/png.h"
#include "io/raster/rasters.h"
#include "models/materials.h"
#include "support/helpers.h"

namespace comarca {
namespace {

using testing::HasSubstr;

/// Has `a.png`, an oblong picture in which no two pixels are alike.
class PictureFiles : public testing::Test {
 protected:
  PictureFiles() { write_file(folder / "a.png", encode_png(original)); }

  void run(const std::string& command) const {
    const Outcome outcome = shell(folder, command);
    ASSERT_EQ(outcome.status, 0) << command << outcome.err;
  }

  /// Exports a kit with the `setting`, and returns its manifest.
  Json kit_with(const std::string& setting) const {
    run("comarca export --preset classic --only kit,trees --resolution 33 -o out --set " + setting);
    return json_of(folder / "out/kit/kit.json");
  }

  Picture kit_picture(const Json& name) const {
    return read_picture(folder / "out/kit" / name.get<std::string>());
  }

  void expect_original(const std::string& name, double tolerance = 0,
                       PictureUse use = PictureUse::colour) const {
    const Picture picture = read_picture(folder / name, use);
    ASSERT_EQ(picture.cols(), original.cols()) << name;
    EXPECT_LE(difference(picture, original), tolerance) << name;
  }

  Scratch folder;
  Picture original =
      make_grid(48, 32, [](int col, int row) { return Rgba(30 + 4 * col, 20 + 6 * row, 90, 255); });
};

TEST_F(PictureFiles, EveryFormatGivesTheSamePixels) {
  for (const char* options :
       {"b.tif", "-depth 16 b.tif",
        "-define tiff:tile-geometry=16x16 -interlace Plane -compress LZW b.tif",
        "-define webp:lossless=true b.webp", "b.bmp", "-orient TopLeft b.tga", "PNG48:b.png",
        "TIFF:misnamed.png"}) {
    SCOPED_TRACE(options);
    run(fmt::format("convert a.png {}", options));
    const std::string text = options;
    expect_original(text.substr(text.find_last_of(" :") + 1));
  }
  write_file(folder / "b.psd", "a picture");
  EXPECT_THAT(input_error([&] { read_picture(folder / "b.psd"); }),
              HasSubstr("PNG, JPEG, TIFF, WebP, EXR"));
}

TEST_F(PictureFiles, ColoursFollowTheirGammaAndDataDoesNot) {
  const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> line(cmsBuildGamma(nullptr, 1),
                                                                        cmsFreeToneCurve);
  const std::unique_ptr<void, decltype(&cmsCloseProfile)> profile(cmsCreate_sRGBProfile(),
                                                                  cmsCloseProfile);
  for (const cmsTagSignature tag : {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag})
    cmsWriteTag(profile.get(), tag, line.get());
  cmsSaveProfileToFile(profile.get(), (folder / "linear.icc").string().c_str());
  run("convert a.png -colorspace RGB -set colorspace sRGB -set gamma 1 -define "
      "png:exclude-chunk=sRGB,cHRM PNG48:tagged.png && convert tagged.png -set colorspace sRGB "
      "-profile linear.icc -depth 16 "
      "profiled.tif && gdal_translate -ot Float32 -scale 0 65535 0 1 -co PHOTOMETRIC=RGB "
      "tagged.png float.tif");
  for (const char* name : {"tagged.png", "profiled.tif", "float.tif"}) {
    expect_original(name, 0.5);
    EXPECT_NEAR(read_picture(folder / name, PictureUse::data)[0].b, 26, 1) << name;
  }

  const std::unique_ptr<RowWriter> exr = open_exr(folder / "grey.exr", 1, 1);
  const float middle_grey = 0.216F;
  exr->write(&middle_grey);
  exr->finish();
  EXPECT_EQ(read_picture(folder / "grey.exr")[0], Rgba(128, 128, 128, 255));
  EXPECT_EQ(read_picture(folder / "grey.exr", PictureUse::data)[0].r, 55);
}

TEST_F(PictureFiles, EveryOrientationIsTurnedUpright) {
  using namespace std::string_literals;
  // What stores the original under each of EXIF's orientations, and ImageMagick's name for that.
  const std::array<std::pair<const char*, const char*>, 8> turns{{{"", "TopLeft"},
                                                                  {"-flop", "TopRight"},
                                                                  {"-rotate 180", "BottomRight"},
                                                                  {"-flip", "BottomLeft"},
                                                                  {"-transpose", "LeftTop"},
                                                                  {"-rotate 270", "RightTop"},
                                                                  {"-transverse", "RightBottom"},
                                                                  {"-rotate 90", "LeftBottom"}}};
  for (int i = 0; i < 8; ++i) {
    SCOPED_TRACE(turns[i].second);
    run(fmt::format(
        "convert a.png {0} -quality 98 b.jpg && convert a.png {0} +repage -orient {1} b.tif",
        turns[i].first, turns[i].second));
    const std::string exif =
        "\xFF\xE1\0\x22"
        "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s +
        char(i + 1) + std::string(6, 0);
    write_file(folder / "b.jpg", bytes_of(folder / "b.jpg").insert(2, exif));
    expect_original("b.jpg", 2, PictureUse::data);
    expect_original("b.tif");
  }
}

TEST_F(PictureFiles, ATextureKeepsItsPixelsAndProportionsWhateverItsAlpha) {
  const Picture stripes = make_grid(1200, 600, [](int col, int row) {
    return Rgba(col % 2 == 0 ? 40 : 220, 128, 230, row < 300 ? 0 : 255);
  });
  write_file(folder / "b.png", encode_png(stripes));
  const Json layer =
      kit_with("layers.0.colour_file=b.png --set layers.0.normal_file=b.png")["layers"][0];
  EXPECT_EQ(layer["tile_depth"], layer["tile_size"].get<double>() / 2);
  const auto opaque = [](const Picture& picture) {
    return map_grids([](Rgba pixel) { return Rgba(pixel.r, pixel.g, pixel.b, 255); }, picture);
  };
  const Picture colour = kit_picture(layer["colour"]);
  EXPECT_TRUE(opaque(colour) == opaque(stripes));
  EXPECT_GT(colour(0, 599).a, colour(0, 0).a + 200) << "alpha is the height";
  EXPECT_TRUE(kit_picture(layer["normal"]) == opaque(stripes));
}

TEST(TextureArrays, ShareTheLargestSizeThatFitsAndAverageNormalsAsNumbers) {
  const Picture stripes = make_grid(64, 16, [](int col, int /*row*/) {
    return Rgba(col % 2 == 0 ? 28 : 228, 128, 200, 255 * (col % 2));
  });
  std::vector<GroundTexture> textures{{stripes, stripes},
                                      {Picture(8, 32, Rgba(9)), Picture(8, 32, Rgba(9))}};
  unify_sizes(textures, &GroundTexture::colour, 64, 1 << 20);
  EXPECT_TRUE(textures[1].colour == Picture(64, 32, Rgba(9)));
  unify_sizes(textures, &GroundTexture::normal, 32, 1 << 20);
  EXPECT_TRUE(textures[0].normal == Picture(32, 32, Rgba(128, 128, 200, 128)));
  unify_sizes(textures, &GroundTexture::colour, 64, 1024);
  EXPECT_EQ(textures[0].colour.cols(), 32);
  EXPECT_NEAR(textures[0].colour[0].r, 162, 1) << "colours are averaged as light";
}

TEST_F(PictureFiles, AMaskWithAnUnusedAlphaIsOpaque) {
  write_file(folder / "mask.png", encode_png(make_grid(8, 8, [](int /*col*/, int row) {
               return row < 4 ? Rgba(255, 255, 255, 0) : Rgba(0);
             })));
  const Recipe recipe = recipe_of("classic", {"forest.mask=" + (folder / "mask.png").string()});
  EXPECT_EQ(recipe.forest.mask.shares->values(3, 0), 1);
  EXPECT_EQ(recipe.forest.mask.shares->values(3, 7), 0);
}

TEST_F(PictureFiles, ATreeStandsOnItsTrunkAtItsFullHeight) {
  write_file(folder / "tree.png", encode_png(make_grid(900, 1000, [](int col, int row) {
               const bool in_trunk = std::abs(col - 300) < 15 && row > 400 && row < 800;
               return Rgba(
                   40, 120, 40,
                   in_trunk || glm::length(glm::vec2(col - 300, row - 350)) < 150 ? 255 : 0);
             })));
  const Json species =
      kit_with("trees.species.0.file=tree.png --set trees.species.0.height=12")["species"][0];
  EXPECT_NEAR(species["trunk_radius"].get<double>(), 12 * 15 / 600.0, 0.02);
  const Picture atlas = kit_picture(species["texture"]);
  const int side = atlas.cols() / 2;
  int height = 0;
  for (int row = 0; row < side; ++row) height += int(atlas(side / 2, row).a > 128);
  EXPECT_GE(height, 600) << "no pixel is lost";
  EXPECT_NEAR(height, float(side) / sprite_span, 4);
  EXPECT_THAT(shell(folder, "comarca export --set trees.species.0.file=a.png -o out").err,
              HasSubstr("alpha"));
}

TEST(Names, ThatDifferOnlyInCaseAreTheSameInAnyScript) {
  for (const auto& [one, other] :
       {std::pair("Трава", "трава"), {"ΒΡΆΧΟΣ", "βράχος"}, {"\u00C9t\u00E9", "e\u0301te\u0301"}}) {
    EXPECT_THAT(input_error([first = std::string(one), second = std::string(other)] {
                  recipe_of("default", {"layers.0.name=" + first, "layers.1.name=" + second});
                }),
                HasSubstr("used twice"));
  }
  const OpenedRecipe saved =
      parse_recipe(R"({"version": 2, "layers": [{"name": "Трава"}, {"name": "трава"}],
      "edits": [{"kind": "paint", "layer": "трава", "points": [[9, 9]], "width": 9}]})",
                   ".");
  validate(saved.recipe);
  EXPECT_EQ(saved.recipe.layers[1].name, "трава 2");
  EXPECT_EQ(saved.recipe.edits[0].target, "трава 2");
  EXPECT_THAT(saved.notes, testing::ElementsAre(HasSubstr("only in case")));
}

}  // namespace
}  // namespace comarca
