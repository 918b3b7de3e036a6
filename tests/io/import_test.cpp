#include "io/gis/import.h"

#include <fmt/format.h>

#include "export/export.h"
#include "io/raster/png.h"
#include "models/materials.h"
#include "support/helpers.h"

namespace comarca {
namespace {

using testing::HasSubstr;

// The address sanitizer reserves more than any cap would allow.
#ifdef __SANITIZE_ADDRESS__
constexpr const char* memory_cap =
    "ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=700 ";
#else
constexpr const char* memory_cap = "ulimit -v 900000; ";
#endif

Grid<int> round_trip(const Scratch& folder, const std::string& arguments) {
  const Outcome outcome =
      shell(folder, "comarca export --preset classic --only all -o out --import " + arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return samples_of(folder / "out/height.png");
}

TEST(Import, APngComesBackSampleForSample) {
  const Scratch folder;
  constexpr std::array awkward{0, 1, 255, 256, 32768, 65535};
  for (const Grid<int>&samples :
       {make_grid(6, 2, [&](int col, int) { return awkward[col]; }),
        make_grid(5, 3, [](int col, int row) { return 100 * row + col; }),
        make_grid(3, 5, [](int col, int row) { return 100 * row + col; }),
        make_grid(301, 77, [](int col, int row) { return int(mix(1, col, row) % 65536); })}) {
    write_png16(folder / "in.png", samples);
    EXPECT_TRUE(round_trip(folder, "in.png") == samples) << samples.cols();
    fs::rename(folder / "out/height.raw", folder / "in.R16");
    EXPECT_TRUE(round_trip(folder, fmt::format("in.R16 --set import.raw_width={}",
                                               samples.cols())) == samples);
  }
}

TEST(Import, EveryKindOfPngGivesTheSameHeights) {
  const Scratch folder;
  const Grid<int> samples =
      make_grid(17, 9, [](int col, int row) { return 257 * (col * 13 + row); });
  write_png16(folder / "in.png", samples);
  for (const char* kind : {"-depth 8 ", "PNG8:", "PNG24:", "PNG32:", "PNG48:", "-interlace PNG "}) {
    ASSERT_EQ(shell(folder, fmt::format("convert in.png {}other.png", kind)).status, 0);
    EXPECT_TRUE(round_trip(folder, "other.png") == samples) << kind;
  }
}

TEST(Import, FloatFilesKeepTheirMetres) {
  const Scratch folder;
  ASSERT_EQ(shell(folder,
                  "comarca export --preset classic --set map.floor=300 --set map.size=512,256 "
                  "--only all -o in")
                .status,
            0);
  ASSERT_EQ(
      shell(folder, "gdal_translate -co TILED=YES -co COMPRESS=DEFLATE in/height.tif in/tiled.tif")
          .status,
      0);
  for (const char* name : {"in/height.exr", "in/height.tif", "in/tiled.tif"}) {
    const Grid<int> back = round_trip(folder, name);
    const Grid<int> original = samples_of(folder / "in/height.png");
    for (int i = 0; i < back.size(); ++i) ASSERT_NEAR(back[i], original[i], 1) << name;
    EXPECT_EQ(json_of(folder / "out/world.json")["height_min"], 300);
  }
  EXPECT_EQ(json_of(folder / "out/world.json")["cell_size"], 2);
}

TEST(Import, AGeoTiffInDegreesGetsMetresAndItsVoidsAreFilled) {
  const Scratch folder;
  write_png16(folder / "in.png", make_grid(21, 21, [](int col, int row) {
                return col == 9 && row == 9 ? 9999 : 500 + 10 * col;
              }));
  ASSERT_EQ(shell(folder,
                  "gdal_translate -ot Int16 -a_nodata 9999 -a_srs EPSG:4326 -a_ullr 0 60.0105 "
                  "0.021 59.9895 in.png in.tif")
                .status,
            0);
  Recipe recipe = preset("classic");
  import_into(recipe, {folder / "in.tif"});
  EXPECT_EQ(recipe.map.floor, 500);
  EXPECT_EQ(recipe.map.relief, 200);
  EXPECT_NEAR(recipe.map.size.x, 1112, 2);
  EXPECT_NEAR(recipe.map.size.y, 2224, 2);
  EXPECT_NEAR((*recipe.import.heights)(9, 9), 0.45, 0.05);
}

TEST(Import, EveryHeightmapThatWeExportComesBackAsTheSameLand) {
  const Scratch folder;
  const std::string classic =
      "comarca export --preset classic --set noise.scale=160 --set noise.octaves=2 --set "
      "map.relief=90 ";
  for (const std::string target : {"generic --only all", "unity --only height",
                                   "unreal --only height", "godot --only height"}) {
    fs::remove_all(folder / "in");
    ASSERT_EQ(shell(folder, fmt::format("{}-o in --for {}", classic, target)).status, 0);
    const World world = generate(read_recipe(folder / "in/world.json").recipe);
    int checked = 0;
    for (const fs::path& file : fs::directory_iterator(folder / "in")) {
      if (file.stem() != "height" || !is_heightmap_name(file)) continue;
      Recipe back = recipe_of("classic", {"map.relief=90"});
      import_into(back, {file});
      const World again = generate(back);
      for (const glm::dvec2 place : {glm::dvec2(30, 40), {200, 20}, {64, 230}, {180, 180}})
        EXPECT_NEAR(back.map.floor + again.patch.ground->height_at(place),
                    world.patch.ground->height_at(place), 1.5)
            << target << file;
      ++checked;
    }
    EXPECT_GT(checked, 0) << target;
  }
}

TEST(Import, OurOwnTilesJoinAgain) {
  const Scratch folder;
  ASSERT_EQ(
      shell(folder,
            "comarca export --preset classic --set noise.scale=200 --only height -o whole && "
            "comarca export --preset classic --set noise.scale=200 --only height --tiles 2x2 -o in")
          .status,
      0);
  EXPECT_TRUE(round_trip(folder,
                         "in/tile_1_1/height.png --import in/tile_0_0/height.png --import "
                         "in/tile_1_0/height.png --import in/tile_0_1/height.png") ==
              samples_of(folder / "whole/height.png"));
  Recipe recipe = preset("classic");
  fs::rename(folder / "in/tile_0_1", folder / "in/tile_2_0");
  EXPECT_THAT(
      import_into(recipe, {folder / "in/tile_1_0/height.png", folder / "in/tile_2_0/height.png"}),
      testing::Contains(HasSubstr("do not meet")));
}

TEST(Import, ATruncatedOrOversizeFileIsRefusedUnderAMemoryCap) {
  const Scratch folder;
  write_file(folder / "huge.asc",
             "ncols 16000\nnrows 16000\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3");
  ASSERT_EQ(
      shell(
          folder,
          "gdal_create -outsize 16000 16000 -ot Float32 -co TILED=YES -co SPARSE_OK=YES big.tif && "
          "gdal_create -outsize 90000 90000 -ot Float32 -co TILED=YES -co SPARSE_OK=YES vast.tif "
          "&& "
          "gdal_create -outsize 2000 2000 -ot Float32 -burn 5 whole.tif && head -c 99999 whole.tif "
          "> cut.tif && "
          "convert -size 300x300 gradient: -type TrueColor a.bmp && head -c 9999 a.bmp > cut.bmp "
          "&& "
          "convert -size 300x300 -seed 1 plasma: a.jpg && head -c 3999 a.jpg > cut.jpg")
          .status,
      0);
  for (const auto& [name, advice] : {std::pair("huge.asc", "cut short"),
                                     {"cut.tif", "cut short"},
                                     {"cut.bmp", "cut short"},
                                     {"cut.jpg", "cut short"},
                                     {"big.tif", "import.reduce"},
                                     {"vast.tif", "import.reduce"}}) {
    const Outcome outcome = shell(
        folder, fmt::format("{}comarca export --threads 1 --import {} -o out", memory_cap, name));
    EXPECT_EQ(outcome.status, 2) << name;
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(name), HasSubstr(advice)));
  }
}

TEST(Import, NoFileLeadsToAnother) {
  const Scratch folder;
  write_png16(folder / "secret.png", Grid<int>(4, 4, 7));
  ASSERT_EQ(shell(folder, "gdal_translate -of VRT secret.png virtual.tif").status, 0);
  Recipe recipe = preset("classic");
  EXPECT_THAT(input_error([&] { import_into(recipe, {folder / "virtual.tif"}); }),
              HasSubstr("is not a TIFF"));
  for (const std::string& name : {"file://" + (folder / "secret.png").string(),
                                  "/vsisubfile/0," + (folder / "secret.png").string()})
    EXPECT_THAT(input_error([&] { recipe_of("classic", {"import.file=" + name}); }),
                HasSubstr("no such file"));
}

TEST(Import, ADirectXNormalMapIsTurnedToOurs) {
  const Scratch folder;
  write_file(folder / "normal.png", encode_png(Picture(4, 4, {128, 60, 230, 255})));
  const auto green = [&](const std::string& way) {
    return load_textures(
               recipe_of("classic", {"layers.0.normal_file=" + (folder / "normal.png").string(),
                                     "layers.0.normal_green=" + way})
                   .layers)[0]
        .normal[0]
        .g;
  };
  EXPECT_NEAR(green("up"), 60, 1);
  EXPECT_NEAR(green("down"), 195, 1);
}

TEST(Import, SmoothingRemovesEightBitSteps) {
  const Scratch folder;
  write_png16(folder / "in.png", make_grid(161, 9, [](int col, int) { return 257 * (col / 8); }));
  const Grid<int> smooth = round_trip(folder, "in.png --set import.smoothing=6");
  for (int col = 20; col < 140; ++col)
    EXPECT_NEAR(smooth(col + 1, 4) - smooth(col, 4), 257 / 8.0, 12);
}

TEST(Import, RefusesWhatItCannotReadAndSaysWhy) {
  const Scratch folder;
  const auto refusal = [&](const std::string& name, const std::string& bytes) {
    write_file(folder / name, bytes);
    Recipe recipe = preset("classic");
    return input_error([&] { import_into(recipe, {folder / name}); });
  };
  EXPECT_THAT(refusal("odd.raw", std::string(30, 'x')), HasSubstr("import.raw_width"));
  for (const char* name : {"junk.png", "junk.exr", "junk.tif", "junk.xyz"})
    EXPECT_THAT(refusal(name, "junk"), HasSubstr(name));
  write_png16(folder / "wide.png", Grid<int>(20000, 2));
  EXPECT_THAT(refusal("wide.png", bytes_of(folder / "wide.png")), HasSubstr("16385"));
}

TEST(Import, DamagedFilesAreReadOrRefusedAndNeverCrash) {
  const Scratch folder;
  Job job;
  export_world(recipe_of("classic", {"map.resolution=9"}),
               {.folder = folder.path, .only = {"height", "geotiff", "exr"}}, job);
  Random random(8);
  int refused = 0;
  for (const char* name : {"height.tif", "height.png", "height.exr"}) {
    const std::string whole = bytes_of(folder / name);
    for (int trial = 0; trial < 100; ++trial) {
      std::string bytes =
          trial % 4 == 0 ? whole.substr(0, 1 + random.below(int(whole.size()))) : whole;
      bytes[random.below(int(bytes.size()))] = char(random.below(256));
      write_file(folder / name, bytes);
      Recipe recipe = preset("classic");
      refused += input_error([&] { import_into(recipe, {folder / name}); }) != "no error" ? 1 : 0;
    }
  }
  EXPECT_GT(refused, 60);
}

TEST(Import, AnImportedLandGetsRiversAndForests) {
  const Scratch folder;
  const Outcome outcome = shell(folder,
                                "comarca export --preset hills --set erosion.enabled=false "
                                "--resolution 129 --only height -o in && "
                                "comarca export --import in/height.png --set map.grid=129 -o out");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_FALSE(json_of(folder / "out/features.json")["rivers"].empty());
  EXPECT_GT(rows_of(folder / "out/trees.csv").size(), 100);
}

}  // namespace
}  // namespace comarca
