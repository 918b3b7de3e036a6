// Tiles: by their names, by their coordinates, and through a .vrt.
#include "io/recipe/input_files.h"
#include "support/heightmap_files.h"

namespace comarca {
namespace {

using testing::HasSubstr;

class Mosaics : public HeightmapFiles {
 protected:
  Recipe joined(const std::vector<std::string>& names) {
    std::vector<fs::path> files(names.size());
    std::ranges::transform(names, files.begin(),
                           [&](const std::string& name) { return folder / name; });
    Recipe recipe = preset("classic");
    notes = import_into(recipe, files);
    return recipe;
  }

  /// Cuts a land of 3 by 2 tiles into files with the `names`, which run row by row from the
  /// north-west, and expects it back whole.
  void expect_joined_by(const std::vector<std::string>& names) {
    SCOPED_TRACE(names.front());
    const Grid<int> land = make_grid(49, 33, [](int col, int row) {
      return int(30000 + 9000 * sin_turns(col / 67.0 + row / 190.0) +
                 7000 * sin_turns(row / 41.0 + 0.1) + 90 * col);
    });
    for (int i = 0; i < 6; ++i) {
      fs::create_directories((folder / names[i]).parent_path());
      write_png16(folder / names[i], land.crop(16 * (i % 3), 16 * (i / 3), 17, 17));
    }
    const Grid<float> expected = map_grids([](int sample) { return float(sample) / 65535; }, land);
    EXPECT_TRUE(*joined(names).import.heights == expected);
  }

  /// The greatest difference from `test_land` in the middle of a mosaic of that land, in metres.
  static double worst_error(const Recipe& recipe) {
    const Grid<float>& shares = *recipe.import.heights;
    const auto summit = shares.cell(int(std::ranges::max_element(shares) - shares.begin()));
    double worst = 0;
    for (int col = 16; col < 56; ++col) {
      const double height =
          recipe.map.floor + recipe.map.relief * shares(summit.x + col - 16, summit.y + 14);
      worst = std::max(worst, std::abs(height - test_land(col, 23)));
    }
    return worst;
  }
};

TEST_F(Mosaics, NamesPlaceTilesHoweverTheyCount) {
  expect_joined_by({"a_x-1_y-1.png", "a_x0_y-1.png", "a_x1_y-1.png", "a_x-1_y0.png", "a_x0_y0.png",
                    "a_x1_y0.png"});
  expect_joined_by({"terrain3d-02-01.png", "terrain3d-01-01.png", "terrain3d_00-01.png",
                    "terrain3d-02_00.png", "terrain3d-01_00.png", "terrain3d_00_00.png"});
  expect_joined_by({"b-0-0.png", "b-1-0.png", "b-2-0.png", "b-0-1.png", "b-1-1.png", "b-2-1.png"});
  expect_joined_by({"r1_c1_16bit.png", "r1_c2_16bit.png", "r1_c3_16bit.png", "r2_c1_16bit.png",
                    "r2_c2_16bit.png", "r2_c3_16bit.png"});
  expect_joined_by(
      {"12/9/5.png", "12/10/5.png", "12/11/5.png", "12/9/6.png", "12/10/6.png", "12/11/6.png"});
  EXPECT_THAT(notes, testing::IsEmpty());
  expect_joined_by({"c_0_0.png", "c_0_1.png", "c_0_2.png", "c_1_0.png", "c_1_1.png", "c_1_2.png"});
  EXPECT_THAT(notes, testing::ElementsAre(HasSubstr("counts south and the second east")));
  expect_joined_by({"2019_2672-1230_0.5_2056.png", "2020_2674-1230_0.5_2056.png",
                    "2019_2676-1230_0.5_2056.png", "2019_2672-1228_0.5_2056.png",
                    "2019_2674-1228_0.5_2056.png", "2019_2676-1228_0.5_2056.png"});
  EXPECT_THAT(notes, testing::ElementsAre(HasSubstr("counts east and the second north")));
}

TEST_F(Mosaics, TwoTilesNeverTakeOnePlace) {
  for (const char* name : {"old_x1_y1.png", "new_x1_y1.png", "left.png"})
    write_png16(folder / name, Grid<int>(9, 9, 5));
  EXPECT_THAT(
      input_error([&] {
        joined({"old_x1_y1.png", "new_x1_y1.png"});
      }),
      testing::AllOf(HasSubstr("old_x1_y1"), HasSubstr("new_x1_y1"), HasSubstr("one place")));
  EXPECT_THAT(input_error([&] { joined({"old_x1_y1.png", "left.png"}); }), HasSubstr("left.png"));
  EXPECT_EQ(joined({"left.png", "left.png"}).import.heights->cols(), 9);
}

TEST_F(Mosaics, TilesOfOtherProjectionsAndCellsAreResampled) {
  run("gdal_translate -srcwin 0 0 34 48 a.tif west.tif && gdal_translate -srcwin 30 0 34 48 a.tif "
      "east.tif");
  for (const char* options :
       {"-tr 60 45", "-t_srs EPSG:32633 -tr 31 31", "-t_srs EPSG:4326 -tr 0.0004 0.0003"}) {
    SCOPED_TRACE(options);
    run(fmt::format("gdalwarp -overwrite -r cubic -dstnodata -9999 {} east.tif other.tif",
                    options));
    const Recipe recipe = joined({"west.tif", "other.tif"});
    EXPECT_NEAR(recipe.map.size.x, 1890, 250);
    EXPECT_LT(worst_error(recipe), 12);
    EXPECT_THAT(notes, testing::Contains(HasSubstr("resampled to the grid of west.tif")));
    EXPECT_TRUE(*joined({"other.tif", "west.tif"}).import.heights == *recipe.import.heights);
  }
}

TEST_F(Mosaics, DegreesAreMeasuredAtTheMiddleAndCrossTheAntimeridian) {
  for (const char* name :
       {"N60E007.hgt", "N61E007.hgt", "N62E007.hgt", "S17E179.hgt", "S17W180.hgt"})
    write_file(folder / name, raw_bytes<std::int16_t>(64, test_land, true));
  EXPECT_NEAR(joined({"N62E007.hgt", "N60E007.hgt", "N61E007.hgt"}).map.size.x, 53058, 1);
  const Recipe pacific = joined({"S17W180.hgt", "S17E179.hgt"});
  EXPECT_NEAR(pacific.map.size.x, 213232, 1);
  EXPECT_EQ((*pacific.import.heights)(63 + 16, 9), 1);
}

TEST_F(Mosaics, AVirtualRasterNamesOnlyLocalRastersOfAllowedFormats) {
  const auto refusal_of = [&](const std::string& source, const std::string& band = "") {
    write_file(
        folder / "b.vrt",
        fmt::format(
            R"(<VRTDataset rasterXSize="64" rasterYSize="48"><VRTRasterBand dataType="Float32" band="1" {}>)"
            R"(<SimpleSource><SourceFilename relativeToVRT="1">{}</SourceFilename></SimpleSource>)"
            R"(</VRTRasterBand></VRTDataset>)",
            band, source));
    return refusal("b.vrt");
  };
  run("gdal_translate -of HFA a.tif a.img && gdal_translate -of VRT a.img inner.vrt && gzip -k "
      "a.tif");
  EXPECT_EQ(refusal_of("a.tif"), "no error");
  for (const std::string& source :
       {std::string("missing.tif"), "/vsigzip/" + (folder / "a.tif.gz").string(),
        std::string("GTIFF_DIR:1:a.tif")})
    EXPECT_THAT(refusal_of(source), HasSubstr("not a file on this machine"));
  for (const char* source : {"a.img", "inner.vrt"})
    EXPECT_THAT(refusal_of(source), HasSubstr("a.img, which is of no format"));
  EXPECT_THAT(refusal_of("b.vrt"), HasSubstr("back to itself"));
  EXPECT_THAT(refusal_of("a.tif", R"(subClass="VRTDerivedRasterBand")"), HasSubstr("not allowed"));
  run("gdalwarp -of VRT -t_srs EPSG:32632 a.tif warped.vrt");
  expect_land("warped.vrt", 1890);
}

TEST_F(Mosaics, APackHoldsWhatAVirtualRasterNames) {
  fs::create_directories(folder / "in/tiles");
  run("cd in && gdal_translate -of EHdr ../a.tif tiles/b.flt && gdalbuildvrt all.vrt tiles/b.flt");
  run("comarca recipe --preset classic --import in/all.vrt --pack packed");
  EXPECT_THAT(files_read_by(imported("in/all.vrt")),
              testing::Contains(fs::absolute(folder / "in/tiles/b.hdr")));
  fs::remove_all(folder / "in");
  run("comarca export packed/recipe.json --only height -o out");
  EXPECT_EQ(samples_of(folder / "out/height.png")(16, 9), 65535);
}

}  // namespace
}  // namespace comarca
