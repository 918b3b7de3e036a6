// One small land, saved in the ways that people save heightmaps.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <fmt/format.h>
#include "support/helpers.h"

namespace comarca {

namespace {

using testing::HasSubstr;

/// From 200 to 1000 m, with its summit in the north-west.
float test_land(int col, int row) {
  return std::round(200 + 800 * smoothstep(52.0F, 0.0F, glm::length(glm::vec2(col - 16, row - 9))));
}

float test_share(int col, int row) { return (test_land(col, row) - 200) / 800; }

/// Has `a.asc` and `a.tif`, 64 by 48 samples of 30 m.
class HeightmapFiles : public testing::Test {
 protected:
  HeightmapFiles() {
    write_ascii("a.asc", test_land);
    run("gdal_translate -ot Float32 -a_srs EPSG:32632 a.asc a.tif");
  }

  void run(const std::string& command) const {
    const Outcome outcome = shell(folder, "export GDAL_PAM_ENABLED=NO; " + command);
    ASSERT_EQ(outcome.status, 0) << command << outcome.err;
  }

  void write_ascii(const std::string& name, const std::function<float(int, int)>& height) const {
    std::string text = "ncols 64\nnrows 48\nxllcorner 500000\nyllcorner 5098560\ncellsize 30\n";
    for (int i = 0; i < 64 * 48; ++i)
      text += fmt::format("{:.1f}{}", height(i % 64, i / 64), i % 64 == 63 ? '\n' : ' ');
    write_file(folder / name, text);
  }

  template <class T>
  static std::string raw_bytes(int rows, const std::function<float(int, int)>& value,
                               bool big_endian = false) {
    std::string bytes;
    for (int i = 0; i < 64 * rows; ++i) {
      auto sample = std::bit_cast<std::array<char, sizeof(T)>>(T(value(i % 64, i / 64)));
      if (big_endian) std::ranges::reverse(sample);
      bytes.append(sample.data(), sample.size());
    }
    return bytes;
  }

  void write_exr(const std::string& name,
                 const std::map<std::string, std::function<float(int, int)>>& channels) const {
    Imf::Header header(64, 48);
    Imf::FrameBuffer buffer;
    std::vector<Grid<float>> grids;
    grids.reserve(channels.size());
    for (const auto& [channel, value] : channels) {
      header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
      buffer.insert(
          channel, Imf::Slice::Make(Imf::FLOAT, grids.emplace_back(make_grid(64, 48, value)).data(),
                                    header.dataWindow()));
    }
    Imf::OutputFile file((folder / name).string().c_str(), header);
    file.setFrameBuffer(buffer);
    file.writePixels(48);
  }

  Recipe imported(const std::string& name, const std::vector<std::string>& settings = {}) {
    Recipe recipe = recipe_of("classic", {"map.floor=200", "map.relief=800", "map.size=777,777"});
    notes = import_into(recipe, {folder / name}, settings);
    return recipe;
  }

  /// A `width` of 777 is the recipe's own, for a file that gives none.
  void expect_land(const std::string& name, double width,
                   const std::vector<std::string>& settings = {}, double tolerance = 0.1) {
    SCOPED_TRACE(name);
    const Recipe recipe = imported(name, settings);
    EXPECT_NEAR(recipe.map.size.x, width, 0.001 * width);
    double worst = 0;
    for (int i = 0; i < recipe.import.heights->size(); ++i)
      worst = std::max(worst,
                       std::abs(recipe.map.floor + recipe.map.relief * (*recipe.import.heights)[i] -
                                test_land(i % 64, i / 64)));
    EXPECT_LE(worst, tolerance);
  }

  std::string refusal(const std::string& name) {
    return input_error([&] { imported(name); });
  }

  Scratch folder;
  std::vector<std::string> notes;
};

TEST_F(HeightmapFiles, GeoreferencingGivesTrueMetres) {
  write_ascii("flipped.asc", [](int col, int row) { return test_land(col, 47 - row); });
  const std::string in_feet =
      "gdal_translate -scale 0 1200 0 3937 -a_ullr 3e6 1704724.4 3006299.2 17e5 a.tif ";
  for (const std::string& command :
       {std::string("gdal_translate -a_srs EPSG:32632 -a_ullr 500000 5098560 501920 5100000 "
                    "flipped.asc b.tif"),
        in_feet + "-a_srs EPSG:2232+6360 b.tif", in_feet + "-a_srs EPSG:2232 b.tif",
        in_feet + "-a_srs '+proj=tmerc +lon_0=-100 +x_0=914401 +ellps=GRS80 +units=us-ft' b.tif",
        std::string("gdal_translate -a_srs EPSG:3857 -a_ullr 0 8401178 3840 8398298 a.tif b.tif"),
        std::string("gdal_translate -a_srs EPSG:3857 -co GEOTIFF_KEYS_FLAVOR=ESRI_PE -a_ullr 0 "
                    "8401178 3840 8398298 a.tif b.tif"),
        std::string("gdal_translate -ot Int16 -scale 100 1100 0 10000 -a_scale 0.1 -a_offset 100 "
                    "a.tif b.tif"),
        std::string("gdal_translate -co PROFILE=BASELINE -co TFW=YES a.tif b.tif")}) {
    SCOPED_TRACE(command);
    run(command);
    expect_land("b.tif", 1890);
  }
}

TEST_F(HeightmapFiles, EveryLayoutOfATiffIsRead) {
  for (const char* options :
       {"-ot UInt32", "-ot UInt16", "-ot Float64", "-co NBITS=16",
        "-co BIGTIFF=YES -co ENDIANNESS=BIG",
        "-co TILED=YES -co BLOCKXSIZE=48 -co BLOCKYSIZE=32 -co COMPRESS=LZW -co PREDICTOR=3",
        "-b 1 -b mask -co ALPHA=YES", "-b 1 -b mask -co ALPHA=YES -co INTERLEAVE=BAND",
        "-b 1 -b 1 -b 1 -co PHOTOMETRIC=RGB"}) {
    SCOPED_TRACE(options);
    run(fmt::format("gdal_translate {} a.tif b.tif", options));
    expect_land("b.tif", 1890);
  }
  run("gdal_translate -ot Float32 -b mask -b 1 a.tif b.tif");
  expect_land("b.tif", 1890, {"channel=2"});
  for (const auto& [type, top, step] : {std::tuple("Byte", 255.0, 2.0),
                                        {"UInt16", 65535, 0.1},
                                        {"UInt32", 4294967295, 0.1},
                                        {"UInt16", 0, 0.1}}) {
    run(fmt::format("gdal_translate -co PROFILE=BASELINE -ot {} {} a.tif plain.tif", type,
                    top > 0 ? fmt::format("-scale 200 1000 0 {}", top) : ""));
    expect_land("plain.tif", 777, {}, step);
  }
}

TEST_F(HeightmapFiles, APlacedFileThatWasStretchedIsRefusedAndAPaletteIsRead) {
  for (const char* options : {"-scale 200 1000 0 1", "-ot Byte -scale 200 1000 0 255"}) {
    run(fmt::format("gdal_translate {} a.tif b.tif", options));
    EXPECT_THAT(refusal("b.tif"), HasSubstr("import.values"));
    expect_land("b.tif", 1890, {"values=shares"}, 2);
  }
  run("convert b.tif +dither -treedepth 8 -colors 256 -type Palette -depth 8 palette.tif");
  expect_land("palette.tif", 777, {}, 4);
}

TEST_F(HeightmapFiles, VoidsWithoutATagAreFilledWithANote) {
  for (const float mark : {-9999.0F, -32768.0F, -3.4e38F, -999.0F, 32767.0F, 65535.0F}) {
    SCOPED_TRACE(mark);
    write_ascii("holed.asc", [&](int col, int row) {
      return col / 2 == 20 && row / 2 == 15 ? mark : test_land(col, row);
    });
    run("gdal_translate -ot Float32 holed.asc b.tif");
    expect_land("b.tif", 1890, {}, 30);
    EXPECT_THAT(notes, testing::Contains(HasSubstr("4 samples have no data")));
  }
  write_ascii("holed.asc",
              [&](int col, int row) { return col == 40 && row == 30 ? 0 : test_land(col, row); });
  expect_land("holed.asc", 1890, {"no_data=[0]"}, 30);
}

TEST_F(HeightmapFiles, AnExrIsReadByItsLikeliestChannelAndItsRange) {
  const auto one = [](int /*col*/, int /*row*/) { return 1.0F; };
  write_exr("b.exr", {{"A", one}, {"Y", test_land}});
  expect_land("b.exr", 777);
  write_exr("b.exr", {{"Combined.R", one}, {"Combined.A", one}, {"terrain.height", test_land}});
  expect_land("b.exr", 777);
  write_exr("b.exr", {{"flow.R", one}, {"land.R", test_land}});
  EXPECT_THAT(refusal("b.exr"), HasSubstr("import.channel"));
  expect_land("b.exr", 777, {"channel=land.R"});
  write_exr("b.exr", {{"Y", [](int col, int row) { return 1.01F * test_share(col, row); }}});
  expect_land("b.exr", 777);
  write_exr("b.exr", {{"Y", [](int col, int row) { return 2 * test_share(col, row) - 1; }}});
  EXPECT_THAT(refusal("b.exr"), HasSubstr("import.values"));
  expect_land("b.exr", 777, {"values=shares"});
}

TEST_F(HeightmapFiles, ARawFileIsReadRightOrRefusedByItsKey) {
  const auto deep = [](int col, int row) { return 65535 * test_share(col, row); };
  const auto shallow = [](int col, int row) { return 255 * test_share(col, row); };
  const auto expect_key = [&](const std::string& bytes, const std::vector<std::string>& settings,
                              double tolerance = 0.1) {
    write_file(folder / "b.raw", bytes);
    if (!settings.empty()) {
      EXPECT_THAT(refusal("b.raw"),
                  HasSubstr("import." + settings[0].substr(0, settings[0].find('='))));
    }
    expect_land("b.raw", 777, settings, tolerance);
  };
  expect_key(raw_bytes<std::uint16_t>(64, deep), {});
  expect_key(raw_bytes<std::uint8_t>(64, shallow), {}, 4);
  expect_key(raw_bytes<float>(64, test_land), {});
  expect_key(raw_bytes<std::uint16_t>(64, deep, true), {"byte_order=big"});
  expect_key(raw_bytes<float>(64, test_land, true), {"byte_order=big"});
  expect_key(raw_bytes<std::uint16_t>(48, deep), {"raw_width=64"});
  expect_key(raw_bytes<std::uint16_t>(16, deep), {"raw_width=64"}, 1);
  expect_key(raw_bytes<std::int16_t>(64,
                                     [](int col, int row) {
                                       return col == 63 && row == 63 ? -32768 : test_land(col, row);
                                     }),
             {"raw_type=int16"});
  expect_key(raw_bytes<float>(32, test_share), {"raw_type=float32", "raw_width=64"}, 1);
  write_file(folder / "b.r32",
             raw_bytes<float>(48, [](int col, int row) { return test_land(col, 47 - row); }));
  expect_land("b.r32", 777, {"raw_width=64", "first_row=south"});
}

TEST_F(HeightmapFiles, HeightsInColoursAreRefusedUntilTheirEncodingIsNamed) {
  for (const auto& [encoding, datum, steps] :
       {std::tuple("terrain_rgb", 10000, 10), {"terrarium", 32768, 256}}) {
    write_file(folder / "b.png",
               encode_png(make_grid(64, 48, [from = datum, per_metre = steps](int col, int row) {
                 const int code = (int(test_land(col, row)) + from) * per_metre;
                 return Rgba(code / 65536, code / 256 % 256, code % 256, 255);
               })));
    EXPECT_THAT(refusal("b.png"), HasSubstr(fmt::format("import.values to {}", encoding)));
    expect_land("b.png", 777, {fmt::format("values={}", encoding)});
  }
}

TEST_F(HeightmapFiles, FurtherFormatsAreRead) {
  expect_land("a.asc", 1890);
  run(R"((printf '\357\273\277'; tr 'a-z.' 'A-Z,' < a.asc | sed 's/$/\r/') > b.asc)");
  expect_land("b.asc", 1890);
  run("gdal_translate -of AAIGrid -a_srs EPSG:3857 -a_ullr 0 8401178 3840 8398298 a.tif "
      "mercator.asc");
  expect_land("mercator.asc", 1890);
  run("gdal_translate -ot Byte -scale 200 1000 0 255 a.tif b.png && for k in bmp jpg tga; do "
      "convert b.png -quality 98 -orient TopLeft b.$k; done");
  for (const char* name : {"b.bmp", "b.jpg", "b.tga"}) expect_land(name, 777, {}, 12);

  const auto word = [](int value) {
    return std::string{char(value % 256), char(value / 256), 0, 0};
  };
  const std::string scale = raw_bytes<float>(1, [](int, int) { return 30.0F; }).substr(0, 12);
  write_file(folder / "b.ter",
             "TERRAGENTERRAIN SIZE" + word(47) + "XPTS" + word(64) + "YPTS" + word(48) + "SCAL" +
                 scale + "ALTW" + word(128) +
                 raw_bytes<std::int16_t>(48,
                                         [](int col, int row) {
                                           return std::round(test_land(col, 47 - row) / 30 * 512);
                                         }) +
                 "EOF ");
  expect_land("b.ter", 1890);
  // A number that marks voids in other formats is an ordinary height here.
  write_file(folder / "deep.ter",
             "TERRAGENTERRAIN SIZE" + word(63) + "ALTW" + word(128) +
                 raw_bytes<std::int16_t>(64, [](int col, int row) { return col + row - 10030; }));
  EXPECT_THAT(shell(folder, "comarca recipe --import deep.ter").err,
              testing::Not(testing::HasSubstr("no data")));
  write_file(folder / "N59E010.hgt", raw_bytes<std::int16_t>(64, test_land, true));
  expect_land("N59E010.hgt", 56436);
}

TEST_F(HeightmapFiles, TilesJoinAndAFileIsCroppedAndReduced) {
  run("gdal_translate -srcwin 0 0 40 48 a.tif west.tif && gdal_translate -srcwin 40 0 24 48 a.tif "
      "east.tif");
  Recipe joined = preset("classic");
  import_into(joined, {folder / "east.tif", folder / "west.tif"});
  EXPECT_TRUE(*joined.import.heights == *imported("a.tif").import.heights);

  const Recipe part = imported("a.tif", {"crop_x=0.5,1", "crop_z=0,0.5", "reduce=4"});
  EXPECT_EQ(part.map.size, glm::dvec2(7 * 120, 5 * 120));
  EXPECT_NEAR(part.map.floor + part.map.relief * (*part.import.heights)(0, 0),
              (test_land(33, 1) + test_land(34, 2)) / 2, 3);

  run("gdal_translate -a_srs EPSG:4326 -a_ullr 0 50 20 35 a.tif wide.tif");
  EXPECT_THAT(refusal("wide.tif"), HasSubstr("import.crop_x"));
  expect_land("wide.tif", 1890, {"cell_size=30"});
}

TEST_F(HeightmapFiles, AChangedFileKeepsItsTrueMetresAndVersionOneItsReading) {
  Recipe recipe = imported("a.asc");
  write_ascii("a.asc", [](int col, int row) { return 2 * test_land(col, row); });
  prepare(recipe);
  EXPECT_EQ(recipe.map.floor, 400);
  EXPECT_EQ(recipe.map.relief, 1600);

  run("gdal_translate -a_ullr 0 0 1920 1440 a.tif south_up.tif");
  const auto first_row_of = [&](const char* name) {
    return (*recipe_of(name, {"import.file=" + (folder / "south_up.tif").string()}).import.heights)(
        16, 9);
  };
  EXPECT_EQ(first_row_of("classic@1"), 1);
  EXPECT_LT(first_row_of("classic"), 0.6);
}

}  // namespace

}  // namespace comarca
