// Settings for importing a heightmap file in place of the noise.
#pragma once

#include "core/geometry/field.h"
#include "core/pipeline/key.h"
#include "core/pipeline/params.h"

namespace comarca {

/// How a file's sample values are converted to heights.
enum class SampleValues : std::uint8_t {
  simple,
  automatic,
  metres,
  feet,
  shares,
  terrain_rgb,
  terrarium
};
enum class RawType : std::uint8_t { automatic, uint8, uint16, int16, float32 };
enum class ByteOrder : std::uint8_t { automatic, little, big };
enum class FirstRow : std::uint8_t { automatic, north, south };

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
  int reduce = 1;
  double cell_size = 0;
  int smoothing = 0;
  double weight = 1;
  bool keep_shape = false;
  double bed_depth = 0;
  Interval range{0, 0};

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
