// A heightmap file in the place of the noise, and how to read it.
#pragma once

#include "core/field.h"
#include "core/key.h"
#include "core/params.h"

namespace comarca {

/// What a file's samples stand for.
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

/// The water that measured land shows, on a coarse grid that spans the map.
struct KnownWater {
  Grid<float> lake_level;  ///< a share of the relief; negative outside lakes
  Grid<std::uint8_t> dry;  ///< 1 where land lies under the sea's level, and is cut off from it
};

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

  // What the files hold; `prepare` reads them.
  Keyed<Grid<float>> heights{};  ///< shares of the relief
  Keyed<KnownWater> water{};

  /// Whether the map is measured land whose shape is to be kept.
  bool is_real_land() const {
    return keep_shape && heights && range.high > range.low && weight == 1;
  }
};

Params describe(ImportParams& params);

}  // namespace comarca
