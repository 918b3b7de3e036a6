#include "terrain/base/import_params.h"

namespace comarca {

Params describe(ImportParams& p) {
  using enum Rank;
  const auto tile = [](SourceFile& file) { return Param{"", "Tile", &file}; };
  const auto value = [](double& sample) {
    return Param{"", "Value", &sample, "", more, within(-1e39, 1e39), "", slider(-10000, 0)};
  };
  return {
      {"file", "Heightmap", &p.file, "A file of heights that takes the place of the noise.", main},
      {"smoothing", "Smoothing", &p.smoothing,
       "Rounds off the steps of an 8-bit file over this many samples, and keeps its edges.", main,
       within(0, 32)},
      {"weight", "Weight", &p.weight, "At 1 the heightmap replaces the noise. Less blends the two.",
       main, within(0, 1)},
      {"raw_width", "RAW width", &p.raw_width,
       "Samples in a row of a RAW file; 0 if the file is square.", more, within(0, 1e6), "",
       slider(0, 16385)},
      {"keep_shape", "Keep its shape", &p.keep_shape,
       "Land that was imported in metres gets only fine detail and water. Off, it is fully eroded.",
       main},
      {"values", "Samples are",
       Choice(&p.values,
              {"simple", "auto", "metres", "feet", "shares", "terrain_rgb", "terrarium"}),
       "What the samples stand for. `shares` span the relief. `simple` is version 1's reading, "
       "which heeds no row order, scale or untagged void."},
      {"first_row", "First row", Choice(&p.first_row, {"auto", "north", "south"}),
       "The edge that the file begins with. Unity's RAW begins in the south."},
      {"raw_type", "RAW samples",
       Choice(&p.raw_type, {"auto", "uint8", "uint16", "int16", "float32"}),
       "The type of a RAW file's samples."},
      {"byte_order", "Byte order", Choice(&p.byte_order, {"auto", "little", "big"}),
       "Of a RAW file. Some programs call them Windows and Mac."},
      {"channel", "Channel", &p.channel,
       "The name of an EXR's channel, or the number of a band, from 1."},
      {"no_data", "Voids", List(&p.no_data, value), "Further sample values that mean no data.",
       more, within(0, 8), "values"},
      {"crop_x", "Crop, west to east", &p.crop_x,
       "The part that is kept, as shares of the file's width.", more, within(0, 1)},
      {"crop_z", "Crop, north to south", &p.crop_z, "The same of its depth.", more, within(0, 1)},
      {"reduce", "Reduce", &p.reduce, "Averages this many samples, each way, into one.", more,
       within(1, 4096), "", slider(1, 16)},
      {"cell_size", "Other cell size", &p.cell_size,
       "Between the file's samples; 0 goes by the file. Importing sizes the map by it.", more,
       within(0, 1e6), "m", slider(0, 100)},
      {"tiles", "Further tiles", List(&p.tiles, tile), "Files that adjoin the first.", more,
       within(0, 1023), "files"},
      {"bed_depth", "Bed depth", &p.bed_depth,
       "Measured land shows water as a flat surface. A bed is dug under it, this share of the "
       "relief deep.",
       more, within(0, 0.2), "", slider(0, 0.05)},
      {"climate", "Climate",
       Choice(&p.climate,
              {"auto", "tropical", "savanna", "desert", "steppe", "temperate", "tundra"}),
       "Importing sets the rain, the ground's textures and the trees by it. `auto` goes by the "
       "file's latitude.",
       more},
      {"range", "File's range", &p.range,
       "The metres that the map's floor and relief were fitted to. Importing sets it, and if the "
       "file changes, they follow.",
       more, within(-1e5, 1e5), "m"},
  };
}

}  // namespace comarca
