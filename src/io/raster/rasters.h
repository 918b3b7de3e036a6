// Raster files written row by row, so that no export has to hold a whole image.
#pragma once

#include <memory>

#include "core/geometry/lattice.h"
#include "io/files.h"

namespace comarca {

class RowWriter {
 public:
  RowWriter() = default;
  RowWriter(const RowWriter&) = delete;
  RowWriter& operator=(const RowWriter&) = delete;
  virtual ~RowWriter() = default;

  /// Writes the next row. Rows are passed from north to south, in the machine's byte order.
  virtual void write(const void* pixels) = 0;
  /// Completes the file after the last row. Throws if it could not be written.
  virtual void finish() = 0;
};

/// The order of rows in the file.
enum class RowOrder : std::uint8_t { north_first, south_first };

/// Writes headerless unsigned 16-bit samples, little-endian.
std::unique_ptr<RowWriter> open_raw(const fs::path& file, int cols, int rows, RowOrder order);

/// Writes headerless 32-bit floats, little-endian.
std::unique_ptr<RowWriter> open_floats(const fs::path& file, int cols);

/// Writes OpenEXR with one 32-bit float for each pixel, repeated in the R, G and B channels.
std::unique_ptr<RowWriter> open_exr(const fs::path& file, int cols, int rows);

/// Writes a GeoTIFF of 32-bit floats in a local metric frame: easting is x, and northing is -z.
std::unique_ptr<RowWriter> open_geotiff(const fs::path& file, const Lattice& lattice);

}  // namespace comarca
