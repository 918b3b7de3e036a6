// One small land, saved in the ways that people save heightmaps.
#include "support/heightmap_files.h"
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <fmt/format.h>
#include "io/raster/png.h"

namespace comarca {

namespace {

using testing::HasSubstr;

void write_exr(const fs::path& path,
               const std::map<std::string, std::function<float(int, int)>>& channels) {
  Imf::Header header(64, 48);
  Imf::FrameBuffer buffer;
  std::vector<Grid<float>> grids;
  grids.reserve(channels.size());
  for (const auto& [channel, value] : channels) {
    header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
    buffer.insert(channel,
                  Imf::Slice::Make(Imf::FLOAT, grids.emplace_back(make_grid(64, 48, value)).data(),
                                   header.dataWindow()));
  }
  Imf::OutputFile file(path.string().c_str(), header);
  file.setFrameBuffer(buffer);
  file.writePixels(48);
}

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
  write_exr(folder / "b.exr", {{"A", one}, {"Y", test_land}});
  expect_land("b.exr", 777);
  write_exr(folder / "b.exr",
            {{"Combined.R", one}, {"Combined.A", one}, {"terrain.height", test_land}});
  expect_land("b.exr", 777);
  write_exr(folder / "b.exr", {{"flow.R", one}, {"land.R", test_land}});
  EXPECT_THAT(refusal("b.exr"), HasSubstr("import.channel"));
  expect_land("b.exr", 777, {"channel=land.R"});
  write_exr(folder / "b.exr",
            {{"Y", [](int col, int row) { return 1.01F * test_share(col, row); }}});
  expect_land("b.exr", 777);
  write_exr(folder / "b.exr",
            {{"Y", [](int col, int row) { return 2 * test_share(col, row) - 1; }}});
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

TEST_F(HeightmapFiles, SurveyFormatsAndArchivesAreRead) {
  run("gdal_translate -of EHdr -ot Int16 a.tif b.bil && gdal_translate -of EHdr a.tif c.flt && "
      "gdal_translate -of ENVI a.tif d.bil && gdal_translate a.tif e.xyz && gdalbuildvrt f.vrt "
      "a.tif && "
      "gdal_translate -of PNM -ot UInt16 -scale 200 1000 0 65535 a.tif g.pgm && gzip -k a.asc");
  for (const char* name : {"b.bil", "c.flt", "d.bil", "e.xyz", "f.vrt", "a.asc.gz"})
    expect_land(name, 1890);
  expect_land("g.pgm", 777);
  write_file(folder / "h.pgm", "P5\n# a peak of 99\n3 2\n99\n\1\2\3\4\5\143");
  EXPECT_FLOAT_EQ(std::ranges::max(*imported("h.pgm").import.heights), 1);

  write_file(folder / "N59E010.hgt", raw_bytes<std::int16_t>(64, test_land, true));
  run("gzip -k N59E010.hgt && cmake -E tar cf N59E010.SRTMGL1.hgt.zip --format=zip N59E010.hgt && "
      "cmake -E tar cf two.zip --format=zip a.tif a.asc");
  for (const char* name : {"N59E010.hgt.gz", "N59E010.SRTMGL1.hgt.zip"}) expect_land(name, 56436);
  EXPECT_THAT(refusal("two.zip"), HasSubstr("holds 2 elevation files"));
  write_file(folder / "N55W003.hgt", raw_bytes<std::int16_t>(127, test_land, true));
  EXPECT_NEAR(imported("N55W003.hgt").map.size.x, 62982, 1);

  run("gdal_translate -of DTED -ot Int16 -outsize 121 121 -a_srs EPSG:4326 -a_ullr 9.995833333 "
      "44.004166667 11.004166667 42.995833333 a.tif n43.dt0");
  const MapParams dted = imported("n43.dt0").map;
  EXPECT_NEAR(dted.size.x, 80658, 1);
  EXPECT_EQ(dted.floor + dted.relief, 1000);
}

TEST_F(HeightmapFiles, SidecarsAreReadInEveryForm) {
  const std::string world_file = "30\n0\n0\n-30\n500015\n5099985\n";
  run("gdal_translate -co PROFILE=BASELINE a.tif UPPER.TIF && cp UPPER.TIF comma.tif && cp "
      "UPPER.TIF "
      "broken.tif && gdal_translate -ot UInt16 -scale 200 1000 0 65535 a.tif picture.png");
  write_file(folder / "UPPER.TFW", world_file);
  write_file(folder / "picture.pgw", world_file);
  write_file(folder / "comma.tfw", "30,0\r\n0,0\r\n0,0\r\n-30,0\r\n500015,0\r\n5099985,0\r\n");
  for (const char* name : {"UPPER.TIF", "picture.png", "comma.tif"}) expect_land(name, 1890);
  write_file(folder / "broken.tfw", "thirty");
  expect_land("broken.tif", 777);
  EXPECT_THAT(notes, testing::Contains(HasSubstr("world file")));

  for (const auto& [unit, metres] : {std::pair("FEET", 0.3048), {"METERS", 1}}) {
    write_file(folder / "a.prj", fmt::format("Projection STATEPLANE\nFipszone 3104\nDatum "
                                             "NAD83\nUnits FEET\nZunits {}\nParameters\n",
                                             unit));
    const MapParams map = imported("a.asc").map;
    EXPECT_NEAR(map.size.x, 1890 * 0.3048, 0.01);
    EXPECT_NEAR(map.relief, 800 * metres, 0.01);
  }
}

TEST_F(HeightmapFiles, CellsAreMeasuredOnAnyPlanetAndInAnyAngle) {
  for (const char* place : {"'+proj=eqc +R=1737400' -a_ullr 0 720 1920 -720",
                            "'+proj=longlat +R=1737400' -a_ullr 0 0.023744 0.063317 -0.023744",
                            "EPSG:27572 -a_ullr 600000 2201440 601920 2200000",
                            "'+proj=stere +lat_0=-90 +ellps=WGS84' -a_ullr -960 720 960 -720"}) {
    SCOPED_TRACE(place);
    run(fmt::format("gdal_translate -a_srs {} a.tif b.tif", place));
    expect_land("b.tif", 1890);
    EXPECT_NEAR(imported("b.tif").map.size.y, 1410, 1);
  }
}

TEST_F(HeightmapFiles, AnAsciiGridWithAnOddHeaderIsReadAndOneWithAWordIsRefused) {
  for (const char* count : {"63.9999999", "6.4e+01", "64,0"}) {
    run(fmt::format("sed 's/ncols 64/ncols {}/' a.asc > b.asc", count));
    expect_land("b.asc", 1890);
  }
  run("sed '20s/^[0-9.]*/#REF!/' a.asc > b.asc");
  EXPECT_THAT(refusal("b.asc"), HasSubstr("no number"));
}

TEST_F(HeightmapFiles, MissingBlocksMasksAndGapsAreVoids) {
  write_ascii("holed.asc",
              [](int col, int row) { return col >= 48 && row >= 32 ? 0 : test_land(col, row); });
  run("gdal_translate -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 -co SPARSE_OK=YES "
      "holed.asc sparse.tif && "
      "gdal_translate -a_nodata 0 holed.asc tagged.tif && gdal_translate --config "
      "GDAL_TIFF_INTERNAL_MASK YES "
      "-mask mask -a_nodata none tagged.tif masked.tif && gdal_translate -srcwin 0 0 64 32 a.tif "
      "north.tif && "
      "gdal_translate -srcwin 0 32 48 16 a.tif south.tif && gdalbuildvrt gap.vrt north.tif "
      "south.tif");
  for (const char* name : {"sparse.tif", "masked.tif", "gap.vrt"}) {
    EXPECT_GE(imported(name).map.floor, 200) << name;
    EXPECT_THAT(notes, testing::Contains(HasSubstr("256 samples have no data"))) << name;
  }
}

TEST_F(HeightmapFiles, ABlurredVoidLeavesNoPitAndASeaFloorStays) {
  write_ascii("holed.asc", [](int col, int row) {
    return std::abs(col - 40) < 3 && std::abs(row - 28) < 3 ? -9999 : test_land(col, row);
  });
  for (const char* filter : {"bilinear", "cubic", "lanczos"}) {
    run(fmt::format("gdal_translate -r {} -srcwin 0.3 0.3 63 47 holed.asc b.tif", filter));
    const MapParams map = imported("b.tif").map;
    EXPECT_NEAR(map.floor, 200, 5) << filter;
    EXPECT_NEAR(map.relief, 800, 10) << filter;
  }
  write_ascii("trench.asc", [](int col, int row) { return 5 * (test_land(col, row) - 1000); });
  EXPECT_EQ(imported("trench.asc").map.floor, -4000);
  EXPECT_THAT(notes, testing::Not(testing::Contains(HasSubstr("blurred"))));
}

TEST_F(HeightmapFiles, APolderIsDryAndASecondBayIsSea) {
  const auto is_dry_in_the_east = [&](float sea, float east) {
    write_ascii("b.asc", [&](int col, int row) {
      return col < 12 ? sea : col < 15 ? 6 : east * float(100 + row) / 100;
    });
    Recipe recipe = preset("default");
    import_into(recipe, {folder / "b.asc"});
    EXPECT_EQ(recipe.import.water->dry(5, 20), 0);
    return recipe.import.water->dry(40, 20) == 1;
  };
  EXPECT_TRUE(is_dry_in_the_east(0, -4));
  EXPECT_TRUE(is_dry_in_the_east(-25, -4));
  EXPECT_FALSE(is_dry_in_the_east(0, 0));
  EXPECT_FALSE(is_dry_in_the_east(-25, -30));
}

TEST_F(HeightmapFiles, AColouredAtlasIsRefusedButATintedHeightmapIsNot) {
  write_file(folder / "atlas.png", encode_png(make_grid(64, 48, [](int col, int row) {
               const float share = test_share(col, row);
               return share < 0.2F   ? Rgba(150, 200, 240, 255)
                      : share < 0.6F ? Rgba(60, 150, 70, 255)
                                     : Rgba(130, 80, 40, 255);
             })));
  run("convert atlas.png -type Palette atlas.tif");
  for (const char* name : {"atlas.png", "atlas.tif"}) {
    EXPECT_THAT(refusal(name), HasSubstr("import.values to shares"));
    EXPECT_TRUE(imported(name, {"values=shares"}).import.heights);
  }
  EXPECT_TRUE(
      recipe_of("classic", {"import.file=" + (folder / "atlas.png").string()}).import.heights)
      << "a saved recipe opens";
  write_file(folder / "sepia.png", encode_png(make_grid(64, 48, [](int col, int row) {
               return Rgba(glm::vec3(255, 220, 170) * test_share(col, row), 255);
             })));
  EXPECT_EQ(refusal("sepia.png"), "no error");
}

TEST_F(HeightmapFiles, TheClimateFollowsTheLatitudeUntilOneIsChosen) {
  run("gdal_translate -a_ullr 500000 2701440 501920 2700000 a.tif sahara.tif");
  Recipe recipe = recipe_of("default", {"layers.heath.tint=#123456"});
  const Recipe before = recipe;
  EXPECT_THAT(import_into(recipe, {folder / "sahara.tif"}),
              testing::Contains(HasSubstr("taken to be desert")));
  EXPECT_EQ(biome_of(float(recipe.climate.temperature), float(recipe.climate.rain)), Biome::desert);
  EXPECT_EQ(recipe.layers[0].look.texture, Texture::sand);
  EXPECT_EQ(key_of(recipe.layers[1].look), key_of(before.layers[1].look)) << "the user's own stays";
  import_into(recipe, {folder / "a.tif"}, {"climate=tropical"});
  EXPECT_EQ(biome_of(float(recipe.climate.temperature), float(recipe.climate.rain)),
            Biome::rainforest);
  import_into(recipe, {folder / "a.tif"});
  EXPECT_EQ(recipe.climate.rain, before.climate.rain);
  EXPECT_EQ(key_of(recipe.forest.spread, recipe.water.brooks),
            key_of(before.forest.spread, before.water.brooks));
  for (const int i : {0, 1, 2})
    EXPECT_EQ(key_of(recipe.layers[i].look), key_of(before.layers[i].look));
  for (const int i : {0, 1, 2, 3})
    EXPECT_EQ(key_of(recipe.trees.species[i].look), key_of(before.trees.species[i].look));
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
