// Raster files written row by row, so that no export has to hold a whole image.
#pragma once

#include <memory>

#include "core/lattice.h"
#include "formats/files.h"

namespace comarca {

class RowWriter {
 public:
  RowWriter() = default;
  RowWriter(const RowWriter&) = delete;
  RowWriter& operator=(const RowWriter&) = delete;
  virtual ~RowWriter() = default;

  /// Rows come from north to south, in the machine's byte order.
  virtual void write(const void* pixels) = 0;
  virtual void finish() = 0;
};

enum class RowOrder : std::uint8_t { north_first, south_first };

/// Headerless unsigned 16-bit samples, little-endian.
std::unique_ptr<RowWriter> open_raw(const fs::path& file, int cols, int rows, RowOrder order);

/// Headerless 32-bit floats, little-endian.
std::unique_ptr<RowWriter> open_floats(const fs::path& file, int cols);

/// 32-bit floats, the same in the R, G and B channels.
std::unique_ptr<RowWriter> open_exr(const fs::path& file, int cols, int rows);

/// 32-bit floats in a local metric frame: easting is x, and northing is -z.
std::unique_ptr<RowWriter> open_geotiff(const fs::path& file, const Lattice& lattice);

/// Heights as a file holds them.
struct Elevation {
  int cols = 0;
  int rows = 0;
  std::vector<float> values;  ///< NaN where there is no data
  glm::dvec2 cell{0};         ///< metres; 0 if the file does not say
};

/// Throws an InputError for a size that cannot be imported, before any memory is taken for it.
void check_import_size(const fs::path& file, std::int64_t cols, std::int64_t rows);

/// Shares from 0 to 1. `cols` is 0 for a square file.
Elevation read_raw(const fs::path& file, int cols);
/// Metres, from the R or the only channel.
Elevation read_exr(const fs::path& file);
/// Metres.
Elevation read_geotiff(const fs::path& file);

}  // namespace comarca
