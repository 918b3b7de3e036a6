// Settings for importing a heightmap file in place of the noise.
#pragma once

#include "core/geometry/field.h"
#include "core/pipeline/key.h"
#include "core/pipeline/params.h"

namespace comarca {

/// How a file's sample values are converted to heights.
enum class SampleValues : std::uint8_t {
  simple,     ///< as version 1 read them: ignores row order, scale and untagged no-data values
  automatic,  ///< the unit is inferred from the file's format, metadata and range of values
  metres,
  feet,
  shares,       ///< normalised: the sample type's full range spans the relief
  terrain_rgb,  ///< metres in Mapbox's Terrain-RGB encoding
  terrarium     ///< metres in Mapzen's Terrarium encoding
};
enum class RawType : std::uint8_t { automatic, uint8, uint16, int16, float32 };
enum class ByteOrder : std::uint8_t { automatic, little, big };
enum class FirstRow : std::uint8_t { automatic, north, south };
enum class ImportClimate : std::uint8_t {
  automatic,
  tropical,
  savanna,
  desert,
  steppe,
  temperate,
  tundra
};

/// The lakes and dry depressions found in an imported elevation model, on a coarse grid over the
/// map.
struct KnownWater {
  Grid<float> lake_level;  ///< a fraction of the relief; negative outside lakes
  Grid<std::uint8_t> dry;  ///< 1 where land is below sea level but cut off from the sea
};

/// The recipe's import settings. `describe` gives their meanings, units and limits.
struct ImportParams {
  SourceFile file;
  std::vector<SourceFile> tiles;
  SampleValues values = SampleValues::simple;
  FirstRow first_row = FirstRow::automatic;
  RawType raw_type = RawType::automatic;
  ByteOrder byte_order = ByteOrder::automatic;
  int raw_width = 0;
  std::string channel;
  std::vector<double> no_data;
  Interval crop_x{0, 1};
  Interval crop_z{0, 1};
  int reduce = 1;        ///< downsampling factor along each axis
  double cell_size = 0;  ///< metres between the file's samples; 0 to use the file's own
  int smoothing = 0;     ///< samples over which an 8-bit file's steps are smoothed
  double weight = 1;
  bool keep_shape = false;
  double bed_depth = 0;  ///< depth of the beds dug under flat water, as a fraction of the relief
  ImportClimate climate = ImportClimate::automatic;
  Interval range{0, 0};  ///< the file's lowest and highest elevation in metres, set by importing

  // The files' contents, which `prepare` loads.
  Keyed<Grid<float>> heights{};  ///< fractions of the relief
  Keyed<KnownWater> water{};

  /// Whether the map is an elevation model, imported in metres, whose shape must be kept.
  bool is_real_land() const {
    return keep_shape && heights && range.high > range.low && weight == 1;
  }
};

Params describe(ImportParams& params);

}  // namespace comarca
