#include "formats/raster/import.h"

#include <fmt/format.h>

#include "core/parallel.h"
#include "export/export.h"
#include "formats/raster/png.h"
#include "support/helpers.h"

namespace comarca {
namespace {

using testing::HasSubstr;

void write_png16(const fs::path& file, const Grid<int>& samples) {
  const auto writer = open_png(file, {samples.cols(), samples.rows(), 1, 16});
  for (int row = 0; row < samples.rows(); ++row) {
    writer->write(
        std::vector<std::uint16_t>(samples.row(row).begin(), samples.row(row).end()).data());
  }
  writer->finish();
}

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
  adopt_heightmap(recipe, folder / "in.tif");
  EXPECT_EQ(recipe.map.floor, 500);
  EXPECT_EQ(recipe.map.relief, 200);
  EXPECT_NEAR(recipe.map.size.x, 1112, 2);
  EXPECT_NEAR(recipe.map.size.y, 2224, 2);
  EXPECT_NEAR((*recipe.import.heights)(9, 9), 0.45, 0.05);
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
    return input_error([&] { adopt_heightmap(recipe, folder / name); });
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
      refused += input_error([&] { adopt_heightmap(recipe, folder / name); }) != "no error" ? 1 : 0;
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
